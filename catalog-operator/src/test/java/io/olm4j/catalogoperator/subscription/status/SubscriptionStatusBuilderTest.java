package io.olm4j.catalogoperator.subscription.status;

import static io.olm4j.testing.Entry.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.olm4j.api.csv.CsvPhase;
import io.olm4j.api.installplan.InstallPlan;
import io.olm4j.api.installplan.InstallPlanCondition;
import io.olm4j.api.installplan.InstallPlanPhase;
import io.olm4j.api.installplan.InstallPlanStatus;
import io.olm4j.api.subscription.Subscription;
import io.olm4j.api.subscription.SubscriptionCondition;
import io.olm4j.api.subscription.SubscriptionConditions;
import io.olm4j.api.subscription.SubscriptionStatus;
import io.olm4j.catalog.CatalogChannel;
import io.olm4j.catalog.CatalogContent;
import io.olm4j.catalog.CatalogEntry;
import io.olm4j.catalog.CatalogPackage;
import io.olm4j.catalogoperator.bundle.model.BundleState;
import io.olm4j.catalogoperator.subscription.planning.Fixture;
import io.olm4j.catalogoperator.subscription.planning.InstallPlanner;
import io.olm4j.catalogoperator.subscription.planning.NamespaceResolution;
import io.olm4j.catalogoperator.subscription.planning.VisibleCatalog;
import io.olm4j.resolution.Veto;
import io.olm4j.testing.Entry;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class SubscriptionStatusBuilderTest {

    private final Entry etcd = entry("etcd", "1.0.0");
    private final Fixture namespace = new Fixture(etcd);
    private final Subscription subscription = namespace.subscribe("etcd", null);

    @Test
    void passingTimeAndARestartChangeNothing() {
        namespace.csv(etcd, CsvPhase.SUCCEEDED);
        namespace.catalog = deprecating();
        SubscriptionStatus settled = namespace.report(subscription);
        Instant later = Fixture.NOW.plusSeconds(3600);

        assertThat(namespace.statusOf(subscription, later)).isEqualTo(settled);

        namespace.catalog = Fixture.unread(false);
        assertThat(namespace.statusOf(subscription, later)).isEqualTo(settled);
    }

    @Test
    void unreadCatalogIsReportedButLeavesARunningOperatorReady() {
        namespace.csv(etcd, CsvPhase.SUCCEEDED);
        namespace.report(subscription);
        namespace.catalog = Fixture.unread(true);

        assertThat(condition("ResolutionFailed").reason()).isEqualTo("ErrorPreventedResolution");
        assertThat(condition("ResolutionFailed").message())
                .contains("error using catalogsource olm/main: connection refused");
        assertThat(condition("Ready").status()).isEqualTo("True");
    }

    @Test
    void deprecationsComeAndGoWithTheCatalog() {
        namespace.csv(etcd, CsvPhase.SUCCEEDED);
        namespace.catalog = deprecating();

        assertThat(namespace.report(subscription).conditions())
                .extracting(SubscriptionCondition::type, SubscriptionCondition::message)
                .contains(
                        tuple("PackageDeprecated", "olm.package/etcd: ended"),
                        tuple("ChannelDeprecated", "olm.channel/stable: frozen"),
                        tuple("BundleDeprecated", "olm.bundle/etcd.v1.0.0: unsafe"),
                        tuple(
                                "Deprecated",
                                "olm.package/etcd: ended; olm.channel/stable: frozen; olm.bundle/etcd.v1.0.0: unsafe"));

        namespace.catalog = Fixture.offering(Entry.content(etcd));
        assertThat(namespace.report(subscription).conditions())
                .extracting(SubscriptionCondition::type)
                .containsExactly("CatalogSourcesUnhealthy", "Ready");
    }

    @Test
    void unhealthyCatalogIsNamed() {
        namespace.catalog = new VisibleCatalog(namespace.catalog.view(), "uid", false, true, false);

        assertThat(condition("CatalogSourcesUnhealthy"))
                .extracting(
                        SubscriptionCondition::status, SubscriptionCondition::reason, SubscriptionCondition::message)
                .containsExactly("True", "UnhealthyCatalogSourceFound", "targeted catalogsource olm/main unhealthy");
        assertThat(subscription.status().catalogHealth().getFirst().healthy()).isFalse();
    }

    @Test
    void bundleThatIsNotAtHandShowsAsTheCause() {
        NamespaceResolution agenda = NamespaceResolution.of(namespace.snapshot(), Map.of(), Veto.NONE);
        Function<BundleState, List<SubscriptionCondition>> conditions = state -> SubscriptionStatusBuilder.of(
                        InstallPlanner.decide(agenda, _ -> state),
                        agenda.standings().getFirst(),
                        Fixture.NOW)
                .conditions();

        assertThat(conditions.apply(new BundleState.Pending("")))
                .extracting(SubscriptionCondition::type, SubscriptionCondition::reason)
                .contains(tuple("BundleUnpacking", "UnpackingInProgress"), tuple("Ready", "BundleUnpacking"));
        assertThat(conditions.apply(new BundleState.Failed("BundleUnpackFailed", "manifest unknown")))
                .extracting(SubscriptionCondition::type, SubscriptionCondition::message)
                .contains(
                        tuple("BundleUnpackFailed", "manifest unknown"),
                        tuple("Ready", "manifest unknown. Observed generation: 1."));
    }

    @Test
    void failedPlanShowsItsReasonAndError() {
        InstallPlan plan = namespace.createBlankPlan();
        InstallPlanCondition installed = new InstallPlanCondition(
                "Installed", "False", "InstallComponentFailed", "risk of data loss", null, null);
        plan.setStatus(new InstallPlanStatus(
                InstallPlanPhase.FAILED, List.of(installed), List.of(), List.of(), List.of(), null, null, null));

        assertThat(condition("InstallPlanFailed").reason()).isEqualTo("InstallComponentFailed");
        assertThat(condition("Ready").message()).startsWith("InstallPlan install-1 failed: risk of data loss.");
    }

    @Test
    void theStagesOfAnInstallWaitToBeWrittenButItsEndDoesNot() {
        InstallPlan plan = namespace.createBlankPlan();
        Fixture.setPhase(plan, InstallPlanPhase.INSTALLING);
        namespace.report(subscription);

        namespace.csv(etcd, CsvPhase.PENDING);
        assertThat(pauseAfter(0)).as("a new installedCSV").isEmpty();
        namespace.report(subscription);

        Fixture.setPhase(plan, InstallPlanPhase.COMPLETE);
        assertThat(pauseAfter(2)).contains(Duration.ofSeconds(3));
        assertThat(pauseAfter(5)).isEmpty();
        assertThat(pauseAfter(-60)).as("a clock that was set back").isEmpty();

        Fixture.setPhase(plan, InstallPlanPhase.FAILED);
        assertThat(pauseAfter(2)).as("a failure").isEmpty();

        Fixture.setPhase(plan, InstallPlanPhase.COMPLETE);
        namespace.csvs.clear();
        namespace.csv(etcd, CsvPhase.SUCCEEDED);
        assertThat(pauseAfter(2)).as("success").isEmpty();
    }

    @Test
    void aFirstPlanIsLabelledAsAPartOfItsOperator() {
        assertThat(namespace.createBlankPlan().getMetadata().getLabels())
                .containsOnlyKeys("operators.coreos.com/etcd.ns");
    }

    private Optional<Duration> pauseAfter(int seconds) {
        Instant now = Fixture.NOW.plusSeconds(seconds);
        return new InterimStatus(Duration.ofSeconds(5))
                .pause(subscription.status(), namespace.statusOf(subscription, now), now);
    }

    private SubscriptionCondition condition(String type) {
        return SubscriptionConditions.find(namespace.report(subscription), type).orElseThrow();
    }

    private static VisibleCatalog deprecating() {
        CatalogEntry bundle = entry("etcd", "1.0.0").deprecated("unsafe").build();
        CatalogChannel channel = new CatalogChannel("stable", "frozen", List.of(bundle));
        CatalogPackage etcd = new CatalogPackage("etcd", "stable", "ended", new TreeMap<>(Map.of("stable", channel)));
        return Fixture.offering(new CatalogContent(new TreeMap<>(Map.of("etcd", etcd))));
    }
}
