package io.olm4j.catalogoperator.subscription.planning;

import static io.olm4j.api.subscription.SubscriptionState.AT_LATEST_KNOWN;
import static io.olm4j.api.subscription.SubscriptionState.UPGRADE_PENDING;
import static io.olm4j.testing.Entry.entry;
import static org.assertj.core.api.Assertions.assertThat;

import io.olm4j.api.OlmApi;
import io.olm4j.api.csv.CsvPhase;
import io.olm4j.api.installplan.InstallPlanPhase;
import io.olm4j.api.installplan.Step;
import io.olm4j.api.installplan.StepResource;
import io.olm4j.api.installplan.StepStatus;
import io.olm4j.api.subscription.Subscription;
import io.olm4j.api.subscription.SubscriptionState;
import io.olm4j.api.subscription.SubscriptionStatus;
import io.olm4j.naming.Annotations;
import io.olm4j.testing.Entry;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a Subscription's state says on the way to its destination. */
class UpgradeChainTest {

    private final Entry first = entry("etcd", "1.0.0");
    private final Entry second = entry("etcd", "2.0.0").replaces("1.0.0");
    private final Entry third = entry("etcd", "3.0.0").replaces("2.0.0");
    private final Fixture namespace = new Fixture(first, second, third);

    @Test
    void aVersionOnTheWayIsNotTheLatestWhileItInstallsOrOnceItRuns() {
        Subscription subscription = namespace.subscribe("etcd", null);
        upgrading(first, second, CsvPhase.INSTALLING);
        assertThat(namespace.report(subscription))
                .extracting(SubscriptionStatus::currentCSV, SubscriptionStatus::state)
                .containsExactly("etcd.v2.0.0", UPGRADE_PENDING);

        namespace.csvs.clear();
        namespace.csv(second, CsvPhase.SUCCEEDED);
        assertThat(namespace.report(subscription).state()).isEqualTo(UPGRADE_PENDING);

        upgrading(second, third, CsvPhase.INSTALLING);
        assertThat(namespace.report(subscription))
                .extracting(SubscriptionStatus::currentCSV, SubscriptionStatus::state)
                .containsExactly("etcd.v3.0.0", AT_LATEST_KNOWN);
    }

    @Test
    void norIsItWhileItsPlanStillRuns() {
        Subscription subscription = namespace.subscribe("etcd", null);
        namespace.csv(first, CsvPhase.PENDING);
        namespace.plan(1, InstallPlanPhase.INSTALLING, "etcd.v1.0.0");

        assertThat(namespace.report(subscription).state()).isEqualTo(UPGRADE_PENDING);
    }

    @Test
    void aPinEndsTheChain() {
        Subscription subscription = namespace.subscribe("etcd", null);
        subscription.getMetadata().setAnnotations(Map.of(Annotations.VERSION, "2.0.0"));
        upgrading(first, second, CsvPhase.INSTALLING);

        assertThat(namespace.report(subscription).state()).isEqualTo(AT_LATEST_KNOWN);
    }

    @Test
    void aFailureEndsTheChain() {
        Subscription subscription = namespace.subscribe("etcd", null);
        upgrading(first, second, CsvPhase.FAILED);

        assertThat(namespace.report(subscription).state()).isEqualTo(AT_LATEST_KNOWN);
    }

    @Test
    void withManualApprovalEachVersionIsADestination() {
        Subscription subscription = namespace.subscribe("etcd", "Manual");
        upgrading(first, second, CsvPhase.INSTALLING);

        assertThat(namespace.report(subscription).state()).isEqualTo(AT_LATEST_KNOWN);
    }

    @Test
    void aSettledSubscriptionKeepsItsStateUntilThereIsAPlan() {
        Subscription subscription = namespace.subscribe("etcd", null);
        namespace.catalog = Fixture.offering(Entry.content(first));
        namespace.csv(first, CsvPhase.SUCCEEDED);
        namespace.report(subscription);

        namespace.catalog = Fixture.offering(Entry.content(first, second));
        assertThat(namespace.report(subscription).state()).isEqualTo(AT_LATEST_KNOWN);

        Fixture.setPhase(namespace.createBlankPlan(), InstallPlanPhase.INSTALLING);
        assertThat(namespace.report(subscription).state()).isEqualTo(UPGRADE_PENDING);
    }

    @ParameterizedTest
    @CsvSource({"UNKNOWN, UPGRADE_PENDING", "CREATED, AT_LATEST_KNOWN"})
    void aDependantHasArrivedOnceItsDependencyHasASubscription(StepStatus step, SubscriptionState expected) {
        Entry vault = entry("vault", "1.0.0").needs("etcd", ">=1.0.0");
        namespace.catalog = Fixture.offering(Entry.content(first, vault));
        Subscription subscription = namespace.subscribe("vault", null);
        Fixture.setPhase(
                namespace.createBlankPlan(),
                InstallPlanPhase.INSTALLING,
                new Step(
                        "etcd.v1.0.0",
                        new StepResource(OlmApi.GROUP, "v1alpha1", "Subscription", "etcd", "main", "olm", "{}"),
                        step,
                        null));
        namespace.csv(first, CsvPhase.PENDING);
        namespace.csv(vault, CsvPhase.PENDING);

        assertThat(namespace.report(subscription))
                .extracting(SubscriptionStatus::installedCSV, SubscriptionStatus::state)
                .containsExactly("vault.v1.0.0", expected);
    }

    private void upgrading(Entry from, Entry to, CsvPhase phase) {
        namespace.csvs.clear();
        namespace.csv(from, CsvPhase.REPLACING);
        namespace.csv(to, phase);
    }
}
