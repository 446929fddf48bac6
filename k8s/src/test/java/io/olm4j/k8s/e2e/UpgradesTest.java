package io.olm4j.k8s.e2e;

import static io.olm4j.k8s.e2e.support.Cluster.eventually;
import static io.olm4j.k8s.e2e.support.IdleOperators.release;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import io.olm4j.k8s.e2e.support.Administrator;
import io.olm4j.k8s.e2e.support.Cluster;
import io.olm4j.k8s.e2e.support.MadeUpCatalog;
import io.olm4j.k8s.e2e.support.Tenant;
import io.olm4j.testing.MadeUpBundle;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;

/** An upgrade goes through whole or does not start. The scenarios run at once, each with packages of its own. */
class UpgradesTest {
    private static final MadeUpCatalog CATALOG = new MadeUpCatalog("upgrades");
    private static final String DEPLOYMENT = "/spec/install/spec/deployments/0";
    private static final String POD = DEPLOYMENT + "/spec/template/spec";
    private static final String LONG = "long" + "-name".repeat(11);
    private static final String WEBHOOK = """
            webhookdefinitions:
              - {type: ValidatingAdmissionWebhook, generateName: %s, deploymentName: %s, admissionReviewVersions: [v1],
                 sideEffects: None, failurePolicy: Ignore,
                 rules: [{apiGroups: [""], apiVersions: [v1], operations: [UPDATE], resources: [secrets]}]}""";
    private static final String IMMUTABLE =
            "{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, immutable: true, data: {a: %s}}";
    private static final String SECRET = "{apiVersion: v1, kind: Secret, metadata: {name: login}, type: %s}";

    private final Administrator admin = new Administrator();
    private final Tenant tenant = admin.tenant();

    @BeforeAll
    static void publishTheCatalog(@TempDir Path folder) {
        Cluster.assumeRealPods();
        CATALOG.publish(
                folder,
                release("future", "1.0.0").withItemFields("size"),
                release("future", "2.0.0")
                        .replaces("1.0.0")
                        .withItemFields("size", "colour")
                        .with("/spec", "minKubeVersion: 1.99.0"),
                release("native", "1.0.0"),
                release("native", "2.0.0")
                        .replaces("1.0.0")
                        .with("/spec", "nativeAPIs: [{group: late.e2e.olm4j.io, version: v1, kind: Item}]"),
                release("late", "1.0.0").withItems("v1"),
                release("modal", "1.0.0").with("/spec", "installModes: [{type: OwnNamespace, supported: true}]"),
                release("modal", "2.0.0")
                        .replaces("1.0.0")
                        .with("/spec", "installModes: [{type: AllNamespaces, supported: true}]"),
                release("modal", "3.0.0")
                        .replaces("2.0.0")
                        .with("/spec", "installModes: [{type: AllNamespaces, supported: true}]"),
                release("scoped", "1.0.0").with("/spec/install/spec", "clusterPermissions: []"),
                release("scoped", "2.0.0").replaces("1.0.0"),
                release("invalid", "1.0.0").withItemFields("size"),
                release("invalid", "2.0.0")
                        .replaces("1.0.0")
                        .withItemFields("size", "colour")
                        .with(POD, "restartPolicy: Never"),
                release("rigid", "1.0.0").ships(IMMUTABLE.formatted("old")).ships(SECRET.formatted("Opaque")),
                release("rigid", "2.0.0")
                        .replaces("1.0.0")
                        .ships(IMMUTABLE.formatted("new"))
                        .ships(SECRET.formatted("example.com/login"))
                        .with(DEPLOYMENT + "/spec", "selector: {matchLabels: {name: rigid}}")
                        .with(DEPLOYMENT + "/spec/template", "metadata: {labels: {name: rigid}}"),
                wordy("1.0.0"),
                wordy("2.0.0").replaces("1.0.0"),
                release("retired", "1.0.0").withRetiredVersion(),
                release("tuned", "1.0.0"),
                release("tuned", "2.0.0").replaces("1.0.0"),
                release("greedy", "1.0.0").withItemFields("size", "backup").ships(SECRET.formatted("Opaque")),
                release("greedy", "2.0.0")
                        .replaces("1.0.0")
                        .withItemFields("size")
                        .with(POD, "{hostPID: true, containers: [{name: idle, image: example.test/other}]}")
                        .with("/spec", WEBHOOK.formatted("greedy.e2e.olm4j.io", "greedy")));
    }

    /** Its ClusterServiceVersion, its Deployment and its webhook all have names that are too long for a label. */
    private static MadeUpBundle wordy(String version) {
        return release(LONG, version)
                .with(DEPLOYMENT + "/spec", "selector: {matchLabels: {app: wordy}}")
                .with(DEPLOYMENT + "/spec/template", "metadata: {labels: {app: wordy}}")
                .with("/spec", WEBHOOK.formatted("v".repeat(54) + ".e2e.olm4j.io", LONG));
    }

    @AfterAll
    static void removeTheCatalog() {
        CATALOG.close();
    }

    @AfterEach
    void removeTheNamespace() {
        admin.close();
    }

    @Test
    @Execution(CONCURRENT)
    void theNewestReleaseThatFitsIsInstalledAndTheNextOneTouchesNothing() {
        CATALOG.subscribe(admin.addGroup("group"), "future", "");

        admin.awaitCondition("future", "UpgradeHeld", "PreflightFailed", "future.v2.0.0", "minKubeVersion (1.99.0)");
        tenant.awaitOnly("future", "1.0.0");
        assertThat(tenant.get("crd/items.future.e2e.olm4j.io", "{.spec}"))
                .contains("size")
                .doesNotContain("colour");
    }

    @Test
    @Execution(CONCURRENT)
    void anUpgradeThatLacksAnApiGoesOnOnceTheClusterHasIt() {
        CATALOG.subscribe(admin.addGroup("group"), "native", "");
        admin.awaitCondition("native", "UpgradeHeld", "PreflightFailed", "Item (late.e2e.olm4j.io/v1)");
        tenant.awaitOnly("native", "1.0.0");

        try (Administrator elsewhere = new Administrator()) {
            CATALOG.install(elsewhere.addGroup("group"), "late", "1.0.0");
            tenant.awaitOnly("native", "2.0.0");
        }
    }

    @Test
    @Execution(CONCURRENT)
    void anOperatorWhoseInstallModeChangesIsUpgradedWithItsGroup() {
        CATALOG.subscribe(admin.addGroup("group"), "modal", "");
        admin.awaitCondition("modal", "UpgradeHeld", "PreflightFailed", "OwnNamespace InstallModeType not supported");
        tenant.awaitOnly("modal", "1.0.0");

        tenant.patch("operatorgroup/group", "{'spec': {'targetNamespaces': null}}");

        tenant.awaitOnly("modal", "3.0.0");
    }

    @Test
    @Execution(CONCURRENT)
    void anUpgradeWaitsForTheRightsOfTheGroupsAccount() {
        tenant.kubectl("create", "serviceaccount", "installer");
        String account = "--serviceaccount=" + admin.namespace() + ":installer";
        tenant.kubectl("create", "rolebinding", "installer", "--clusterrole=cluster-admin", account);
        admin.addGroup("group");
        tenant.patch("operatorgroup/group", "{'spec': {'serviceAccountName': 'installer'}}");
        CATALOG.subscribe(admin, "scoped", "");
        admin.awaitCondition("scoped", "UpgradeHeld", "PreflightFailed", "cannot create resource \"clusterroles\"");
        tenant.awaitOnly("scoped", "1.0.0");

        tenant.kubectl("create", "clusterrolebinding", admin.namespace(), "--clusterrole=cluster-admin", account);

        tenant.awaitOnly("scoped", "2.0.0");
        tenant.kubectl("delete", "clusterrolebinding", admin.namespace());
    }

    @Test
    @Execution(CONCURRENT)
    void aDeploymentThatKubernetesWouldRefuseStopsTheUpgradeBeforeItsCrd() {
        CATALOG.install(admin.addGroup("group"), "invalid", "1.0.0");

        CATALOG.subscribe(admin, "invalid", "");

        admin.awaitCondition("invalid", "UpgradeHeld", "PreflightFailed", "restartPolicy");
        tenant.awaitOnly("invalid", "1.0.0");
        assertThat(tenant.get("crd/items.invalid.e2e.olm4j.io", "{.spec}"))
                .contains("size")
                .doesNotContain("colour");
    }

    @Test
    @Execution(CONCURRENT)
    void objectsWithImmutableChangesAreRecreatedWithTheirUsersValues() {
        CATALOG.install(admin.addGroup("group"), "rigid", "1.0.0");
        tenant.patch("secret/login", "{'data': {'password': 'bWluZQ=='}}");

        CATALOG.install(admin, "rigid", "2.0.0");

        assertThat(tenant.get("secret/login", "{.type} {.data.password}")).isEqualTo("example.com/login bWluZQ==");
        assertThat(tenant.get("configmap/settings", "{.data.a}")).isEqualTo("new");
        eventually(() -> assertThat(tenant.get("pods,replicasets", "{.items[*].metadata.labels}"))
                .contains("\"name\"")
                .doesNotContain("\"app\""));
    }

    @Test
    @Execution(CONCURRENT)
    void longNamesAreShortenedAndTheirObjectsStillGoWithTheOperator() {
        String owned = "--selector=olm.owner.namespace=" + admin.namespace();
        String kinds = "validatingwebhookconfigurations,clusterroles";
        CATALOG.install(admin.addGroup("group"), LONG, "1.0.0");
        CATALOG.install(admin, LONG, "2.0.0");
        eventually(
                () -> assertThat(tenant.kubectl("get", kinds, owned, "-o", "jsonpath={..annotations.olm4j\\.io/owner}"))
                        .isEqualTo(LONG + ".v2.0.0 " + LONG + ".v2.0.0"));

        tenant.kubectl("delete", "subscriptions,clusterserviceversions", "--selector=!olm.copiedFrom");

        eventually(() -> assertThat(
                        tenant.kubectl("get", kinds, owned + ",olm.owner.kind=ClusterServiceVersion", "-o", "name"))
                .isEmpty());
    }

    @Test
    @Execution(CONCURRENT)
    void anOperatorMayOwnAVersionThatItsCrdDoesNotServe() {
        CATALOG.install(admin.addGroup("group"), "retired", "1.0.0");

        assertThat(tenant.get("crd/items.retired.e2e.olm4j.io", "{.spec.versions[*].served}"))
                .isEqualTo("true false");
    }

    @Test
    @Execution(CONCURRENT)
    void patchesOutlastAnUpgradeAndAMistakeInAnAnnotationHoldsIt() {
        String patches =
                "olm4j.io/patches=[{deployment: tuned, patch: {spec: {replicas: 2, template: {spec: {containers: [%s]}}}}}]";
        String fields = "{.spec.replicas} {..containers[*].name} {..limits.memory}";
        CATALOG.install(admin.addGroup("group"), "tuned", "1.0.0");
        admin.annotate(
                "tuned",
                patches.formatted("{name: idle, resources: {limits: {memory: 64Mi}}}, {name: idel, args: [a]}"));
        admin.awaitCondition("tuned", "PatchUnmatched", "TargetNotFound", "no container idel");
        eventually(() -> assertThat(tenant.get("deployment/tuned", fields)).isEqualTo("2 idle 64Mi"));

        admin.annotate("tuned", patches.formatted("{name: idle, image: example.test/other}"));
        admin.annotate("tuned", "olm4j.io/paused=yes");
        admin.annotate("tuned", "olm4j.io/on-faliure=rollback");
        admin.annotate("tuned", "olm4j.io/version-");
        admin.awaitCondition(
                "tuned",
                "UpgradeHeld",
                "InvalidAnnotation",
                "containers[].image",
                "\"yes\"",
                "did you mean olm4j.io/on-failure?");
        tenant.awaitOnly("tuned", "1.0.0");
        assertThat(tenant.get("deployment/tuned", fields)).isEqualTo("2 idle 64Mi");

        admin.annotate("tuned", patches.formatted("{name: idle, resources: {limits: {memory: 64Mi}}}"));
        tenant.kubectl("annotate", "subscription/tuned", "olm4j.io/paused-", "olm4j.io/on-faliure-");
        tenant.awaitOnly("tuned", "2.0.0");
        assertThat(tenant.get("deployment/tuned", fields)).isEqualTo("2 idle 64Mi");
    }

    @Test
    @Execution(CONCURRENT)
    void theApproverSeesTheMostDangerousChangesFirst() {
        CATALOG.install(admin.addGroup("group"), "greedy", "1.0.0");

        admin.subscribe("olm/" + CATALOG.name(), "greedy", "Manual", "");

        assertThat(admin.awaitWaitingPlan("greedy.v2.0.0")
                        .getMetadata()
                        .getAnnotations()
                        .get("olm4j.io/summary")
                        .lines())
                .satisfiesExactly(
                        line -> assertThat(line).isEqualTo("greedy.v2.0.0 replaces greedy.v1.0.0"),
                        line -> assertThat(line).isEqualTo("+ Deployment greedy: hostPID true"),
                        line -> assertThat(line).endsWith("becomes example.test/other, from another repository"),
                        line -> assertThat(line).contains("ValidatingAdmissionWebhook", "UPDATE of secrets"),
                        line -> assertThat(line).isEqualTo("- CRD items.greedy.e2e.olm4j.io, v1: field spec.backup"),
                        line -> assertThat(line).isEqualTo("- Secret " + admin.namespace() + "/login is pruned"));
    }
}
