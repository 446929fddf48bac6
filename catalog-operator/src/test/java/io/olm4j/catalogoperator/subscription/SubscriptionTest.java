package io.olm4j.catalogoperator.subscription;

import static io.olm4j.testing.Entry.entry;
import static io.restassured.RestAssured.get;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.fabric8.kubernetes.api.model.OwnerReference;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.olm4j.api.installplan.InstallPlan;
import io.olm4j.api.installplan.InstallPlanPhase;
import io.olm4j.api.subscription.Subscription;
import io.olm4j.api.subscription.SubscriptionCondition;
import io.olm4j.api.subscription.SubscriptionConditions;
import io.olm4j.api.subscription.SubscriptionState;
import io.olm4j.api.subscription.SubscriptionStatus;
import io.olm4j.catalogoperator.testing.Tenant;
import io.olm4j.controller.ControllerRuntime;
import io.olm4j.testing.Entry;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Subscriptions from end to end, with the test standing in for the olm-operator. */
@QuarkusTest
class SubscriptionTest {

    @Inject
    KubernetesClient client;

    @Inject
    ControllerRuntime cluster;

    @Inject
    SubscriptionWriter writer;

    private final Entry first = entry("etcd", "1.0.0");
    private final Entry second = entry("etcd", "1.1.0").replaces("1.0.0");
    private final Entry third = entry("etcd", "2.0.0").replaces("1.1.0");
    private Administrator admin;

    @BeforeEach
    void createNamespace() {
        admin = new Administrator(cluster, client);
    }

    @AfterEach
    void stopCatalog() {
        admin.close();
    }

    @Test
    void aPinThatIsNoLongerAppliedGoesAlthoughAStatusWasWrittenSince() {
        String subscription = """
                apiVersion: operators.coreos.com/v1alpha1
                kind: Subscription
                metadata: {name: etcd, namespace: %1$s, annotations: {%2$s}}
                spec: {name: etcd, source: main, sourceNamespace: %1$s}
                """;
        client.resource(subscription.formatted(admin.namespace, "olm4j.io/version: 1.0.0"))
                .serverSideApply();
        admin.awaitCondition("etcd", "Ready", "NoOperatorGroup");

        client.resource(subscription.formatted(admin.namespace, "")).serverSideApply();

        assertThat(admin.subscription("etcd").get().getMetadata().getAnnotations())
                .isEmpty();
    }

    @Test
    void installsReportsAndUpgrades() {
        admin.offer(first).addGroup("group").subscribe("etcd", "Automatic");

        InstallPlan plan = admin.awaitPlan("etcd", InstallPlanPhase.COMPLETE, "etcd.v1.0.0");
        admin.awaitCondition("etcd", "Ready", "Installing");
        admin.setPhase("etcd.v1.0.0", "Failed", "InstallCheckFailed", "the image cannot be pulled");
        assertThat(admin.awaitCondition("etcd", "Ready", "InstallCheckFailed").message())
                .contains("the image cannot be pulled");
        admin.succeed("etcd.v1.0.0");
        assertThat(admin.awaitCondition("etcd", "Ready", "InstallSucceeded").status())
                .isEqualTo("True");

        SubscriptionStatus status = admin.status("etcd");
        assertThat(status.state()).isEqualTo(SubscriptionState.AT_LATEST_KNOWN);
        assertThat(status.installedCSV()).isEqualTo("etcd.v1.0.0");
        assertThat(status.installplan().uuid()).isEqualTo(plan.getMetadata().getUid());
        assertThat(status.installPlanGeneration()).isEqualTo(1);
        assertThat(status.catalogHealth())
                .anyMatch(health ->
                        health.healthy() && health.catalogSourceRef().getName().equals("main"));
        assertThat(status.conditions())
                .extracting(SubscriptionCondition::type)
                .containsExactly("CatalogSourcesUnhealthy", "Ready");
        assertThat(plan.getMetadata().getOwnerReferences())
                .extracting(OwnerReference::getName)
                .containsExactly("etcd");
        assertThat(plan.status().catalogSources()).containsExactly("main");

        admin.offer(first, second);
        assertThat(admin.awaitPlan("etcd", InstallPlanPhase.COMPLETE, "etcd.v1.1.0")
                        .spec()
                        .generation())
                .isEqualTo(2);
        assertThat(admin.csv("etcd.v1.1.0").get().spec().replaces()).isEqualTo("etcd.v1.0.0");
        assertThat(admin.plans()).hasSize(2);
    }

    @Test
    void dependencyIsPlannedWithItsDependantAndGetsASubscription() {
        admin.offer(first, entry("vault", "1.0.0").needs("etcd", ">=1.0.0"))
                .addGroup("group")
                .subscribe("vault", "Automatic");

        InstallPlan plan = admin.awaitPlan("vault", InstallPlanPhase.COMPLETE, "vault.v1.0.0", "etcd.v1.0.0");

        String generated = "etcd-stable-main-" + admin.namespace;
        assertThat(admin.awaitPlan(generated, InstallPlanPhase.COMPLETE, "vault.v1.0.0", "etcd.v1.0.0"))
                .extracting(same -> same.getMetadata().getUid())
                .isEqualTo(plan.getMetadata().getUid());
        Subscription dependency = admin.subscription(generated).get();
        assertThat(dependency.getMetadata().getAnnotations())
                .containsEntry("olm.generated-by", plan.getMetadata().getName());
        assertThat(dependency.spec().startingCSV()).isEqualTo("etcd.v1.0.0");
        assertThat(dependency.status().installedCSV()).isEqualTo("etcd.v1.0.0");
        Tenant.eventually(
                () -> assertThat(admin.plans()).singleElement().matches(only -> only.hasOwnerReferenceFor(dependency)));
    }

    @Test
    void neitherAMisspeltNorAManualNeighbourNorADeadCatalogHoldsUpAnInstall() {
        admin.offer(first, entry("vault", "1.0.0")).addGroup("group").addDeadCatalog("dead");
        admin.subscribe("etdc", "Automatic").subscribe("vault", "Manual").subscribe("etcd", "Automatic");

        admin.awaitPlan("etcd", InstallPlanPhase.COMPLETE, "etcd.v1.0.0");
        InstallPlan waiting = admin.awaitPlan("vault", InstallPlanPhase.REQUIRES_APPROVAL, "vault.v1.0.0");
        assertThat(admin.awaitCondition("etdc", "ResolutionFailed", "ConstraintsNotSatisfiable")
                        .message())
                .contains("did you mean etcd?", "no operators found in package etdc");
        assertThat(SubscriptionConditions.find(admin.status("etcd"), "ResolutionFailed"))
                .isEmpty();
        assertThat(admin.status("vault").state()).isEqualTo(SubscriptionState.UPGRADE_PENDING);
        admin.awaitCondition("vault", "InstallPlanPending", "RequiresApproval");
        admin.awaitEvent("ResolutionFailed");

        admin.approve(waiting);
        admin.awaitPlan("vault", InstallPlanPhase.COMPLETE, "vault.v1.0.0");
    }

    @Test
    void namespaceScopePutsEverythingInOneManualPlan() {
        admin.offer(first, entry("vault", "1.0.0"))
                .subscribe("etcd", "Automatic")
                .subscribe("vault", "Manual");
        admin.addGroup("group", Map.of("olm4j.io/approval-scope", "namespace"));

        InstallPlan plan = admin.awaitPlan("etcd", InstallPlanPhase.REQUIRES_APPROVAL, "etcd.v1.0.0", "vault.v1.0.0");

        assertThat(plan.getMetadata().getOwnerReferences()).hasSize(2);
        assertThat(admin.plans()).hasSize(1);
    }

    @Test
    void namespaceScopeThatIsKeptAtTakeoverIsAnnouncedAndApplies() {
        admin.offer(first, entry("vault", "1.0.0")).addGroup("group");

        writer.keepNamespaceApproval(admin.group("group").get());
        admin.subscribe("vault", "Manual").subscribe("etcd", "Automatic");

        admin.awaitPlan("etcd", InstallPlanPhase.REQUIRES_APPROVAL, "etcd.v1.0.0", "vault.v1.0.0");
        admin.awaitEvent("ApprovalScopeKept");
    }

    @Test
    void waitingPlanIsSupersededAndADeletedOneIsMadeAgain() {
        admin.offer(first).addGroup("group").subscribe("etcd", "Manual");
        admin.awaitPlan("etcd", InstallPlanPhase.REQUIRES_APPROVAL, "etcd.v1.0.0");

        admin.offer(first, second);
        InstallPlan newer = admin.awaitPlan("etcd", InstallPlanPhase.REQUIRES_APPROVAL, "etcd.v1.1.0");
        assertThat(admin.plans()).containsExactly(newer);

        client.resource(newer).delete();
        await().atMost(Administrator.PATIENCE).until(() -> admin.status("etcd").installPlanGeneration() == 3);
        admin.approve(admin.awaitPlan("etcd", InstallPlanPhase.REQUIRES_APPROVAL, "etcd.v1.1.0"));

        client.resource(admin.awaitPlan("etcd", InstallPlanPhase.COMPLETE, "etcd.v1.1.0"))
                .delete();
        admin.awaitCondition("etcd", "InstallPlanMissing", "ReferencedInstallPlanNotFound");
    }

    @Test
    void upgradeAwaitingApprovalLeavesItReady() {
        admin.offer(first).addGroup("group").subscribe("etcd", "Manual");
        admin.approve(admin.awaitPlan("etcd", InstallPlanPhase.REQUIRES_APPROVAL, "etcd.v1.0.0"));
        admin.awaitPlan("etcd", InstallPlanPhase.COMPLETE, "etcd.v1.0.0");
        admin.succeed("etcd.v1.0.0");

        InstallPlan upgrade =
                admin.offer(first, second).awaitPlan("etcd", InstallPlanPhase.REQUIRES_APPROVAL, "etcd.v1.1.0");

        assertThat(upgrade.getMetadata().getLabels())
                .containsOnlyKeys(
                        "operators.coreos.com/etcd." + upgrade.getMetadata().getNamespace());
        admin.awaitCondition("etcd", "Ready", "InstallSucceeded");
        assertThat(admin.status("etcd").installedCSV()).isEqualTo("etcd.v1.0.0");
    }

    @Test
    void pinHoldsUntilItIsWidenedAndPauseUntilItIsLifted() {
        admin.offer(first, second, third)
                .addGroup("group")
                .subscribe("etcd", "Automatic", Map.of("olm4j.io/version", "<2.0.0"));
        admin.awaitPlan("etcd", InstallPlanPhase.COMPLETE, "etcd.v1.1.0");
        assertThat(admin.awaitCondition("etcd", "UpgradeHeld", "VersionPinned").message())
                .contains("etcd.v2.0.0");

        admin.annotate("etcd", Map.of("olm4j.io/version", "newest"));
        admin.awaitCondition("etcd", "ResolutionFailed", "ErrorPreventedResolution");
        admin.annotate("etcd", Map.of("olm4j.io/version", "1.0.0"));
        admin.awaitCondition("etcd", "ResolutionFailed", "ConstraintsNotSatisfiable");
        admin.annotate("etcd", Map.of("olm4j.io/version", "<3.0.0", "olm4j.io/paused", "true"));
        admin.awaitCondition("etcd", "UpgradeHeld", "Paused");
        assertThat(admin.plans()).hasSize(1);

        admin.annotate("etcd", Map.of("olm4j.io/paused", "false"));
        admin.awaitPlan("etcd", InstallPlanPhase.COMPLETE, "etcd.v2.0.0");
        assertThat(SubscriptionConditions.find(admin.status("etcd"), "UpgradeHeld"))
                .isEmpty();
    }

    @Test
    void recreatedSubscriptionAdoptsItsOperatorAndGoesOn() {
        admin.offer(first).addGroup("group").subscribe("etcd", "Automatic");
        admin.awaitPlan("etcd", InstallPlanPhase.COMPLETE, "etcd.v1.0.0");
        admin.subscription("etcd").delete();

        admin.offer(first, second).subscribe("etcd", "Automatic");

        admin.awaitPlan("etcd", InstallPlanPhase.COMPLETE, "etcd.v1.1.0");
        assertThat(admin.csv("etcd.v1.1.0").get().spec().replaces()).isEqualTo("etcd.v1.0.0");
    }

    @Test
    void deletedOperatorIsPutBackAtItsVersionWithoutASecondApproval() {
        admin.offer(first).addGroup("group").subscribe("etcd", "Manual");
        admin.approve(admin.awaitPlan("etcd", InstallPlanPhase.REQUIRES_APPROVAL, "etcd.v1.0.0"));
        admin.awaitPlan("etcd", InstallPlanPhase.COMPLETE, "etcd.v1.0.0");
        admin.offer(first, second).awaitPlan("etcd", InstallPlanPhase.REQUIRES_APPROVAL, "etcd.v1.1.0");

        admin.csv("etcd.v1.0.0").delete();

        await().atMost(Administrator.PATIENCE)
                .until(() -> admin.csv("etcd.v1.0.0").get() != null);
        admin.awaitEvent("Restoring");
        admin.awaitPlan("etcd", InstallPlanPhase.REQUIRES_APPROVAL, "etcd.v1.1.0");
        assertThat(admin.csv("etcd.v1.1.0").get()).isNull();
    }

    @Test
    void failedUpgradeMovesOnToABundleWithEdgesFromBothVersions() {
        admin.offer(first).addGroup("group").subscribe("etcd", "Automatic");
        admin.awaitPlan("etcd", InstallPlanPhase.COMPLETE, "etcd.v1.0.0");
        admin.offer(first, second).awaitPlan("etcd", InstallPlanPhase.COMPLETE, "etcd.v1.1.0");
        admin.setPhase("etcd.v1.0.0", "Replacing", "BeingReplaced", "");
        admin.setPhase("etcd.v1.1.0", "Failed", "InstallCheckFailed", "crashes");
        assertThat(admin.awaitCondition("etcd", "Ready", "InstallCheckFailed").message())
                .contains("TechPreviewUnsafeFailForward");

        admin.offer(first, second, entry("etcd", "1.1.1").replaces("1.0.0").skips("1.1.0"));

        admin.awaitPlan("etcd", InstallPlanPhase.COMPLETE, "etcd.v1.1.1");
        assertThat(admin.csv("etcd.v1.1.1").get().spec().replaces()).isEqualTo("etcd.v1.1.0");
    }

    @Test
    void missingCatalogAndMissingOrDoubledGroupAreReportedUntilMended() {
        admin.subscribe("etcd", "Automatic");
        admin.awaitCondition("etcd", "Ready", "NoOperatorGroup");
        admin.addGroup("one").addGroup("two");
        assertThat(admin.awaitCondition("etcd", "Ready", "TooManyOperatorGroups")
                        .message())
                .contains("one, two");
        admin.group("two").delete();
        admin.awaitCondition("etcd", "ResolutionFailed", "ConstraintsNotSatisfiable");
        assertThat(SubscriptionConditions.find(admin.status("etcd"), "CatalogSourcesUnhealthy")
                        .orElseThrow()
                        .message())
                .isEqualTo("targeted catalogsource " + admin.namespace + "/main missing");

        admin.offer(first);

        admin.awaitPlan("etcd", InstallPlanPhase.COMPLETE, "etcd.v1.0.0");
        assertThat(SubscriptionConditions.find(admin.status("etcd"), "ResolutionFailed"))
                .isEmpty();
    }

    @Test
    void longChainIsWalkedOneHopAPlanAndOldPlansAreRemoved() {
        Entry[] chain = IntStream.range(0, 7)
                .mapToObj(minor -> entry("etcd", "1." + minor + ".0").replaces("1." + (minor - 1) + ".0"))
                .toArray(Entry[]::new);
        admin.offer(first).addGroup("group").subscribe("etcd", "Automatic");
        admin.awaitPlan("etcd", InstallPlanPhase.COMPLETE, "etcd.v1.0.0");
        admin.offer(chain);

        for (int minor = 1; minor < chain.length; minor++) {
            admin.awaitPlan("etcd", InstallPlanPhase.COMPLETE, "etcd.v1." + minor + ".0");
            admin.csv("etcd.v1." + (minor - 1) + ".0").delete();
        }

        await().atMost(Administrator.PATIENCE)
                .untilAsserted(() -> assertThat(admin.plans())
                        .extracting(plan -> plan.spec().generation())
                        .containsExactlyInAnyOrder(3L, 4L, 5L, 6L, 7L));
    }

    @Test
    void seriesFollowTheSubscriptionAndEndWithIt() {
        admin.offer(first).addGroup("group").subscribe("etcd", "Manual");
        String identity = "name=\"etcd\",namespace=\"" + admin.namespace + "\"";
        await().atMost(Administrator.PATIENCE)
                .untilAsserted(() -> assertThat(get("/metrics").asString())
                        .contains(
                                "subscription_awaiting_approval{" + identity + "} 1.0",
                                "subscription_ready{" + identity + "} 0.0")
                        .containsPattern("\nsubscription_count [1-9]")
                        .contains("olm_resolution_duration_seconds{outcome=\"succeeded\",quantile=\"0.95\"}"));

        admin.approve(admin.awaitPlan("etcd", InstallPlanPhase.REQUIRES_APPROVAL, "etcd.v1.0.0"));
        await().atMost(Administrator.PATIENCE)
                .untilAsserted(() -> assertThat(seriesOf(identity))
                        .filteredOn(line -> line.startsWith("subscription_sync_total{"))
                        .singleElement()
                        .asString()
                        .contains(
                                "approval=\"Manual\",channel=\"stable\",installed=\"etcd.v1.0.0\"",
                                "package=\"etcd\""));

        admin.subscription("etcd").delete();
        await().atMost(Administrator.PATIENCE).until(() -> seriesOf(identity).isEmpty());
    }

    private static List<String> seriesOf(String identity) {
        return get("/metrics")
                .asString()
                .lines()
                .filter(line -> line.contains(identity))
                .toList();
    }
}
