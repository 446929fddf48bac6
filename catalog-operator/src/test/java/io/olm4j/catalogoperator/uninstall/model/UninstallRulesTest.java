package io.olm4j.catalogoperator.uninstall.model;

import static io.olm4j.testing.Entry.entry;
import static org.assertj.core.api.Assertions.assertThat;

import io.olm4j.api.csv.CsvPhase;
import io.olm4j.api.installplan.InstallPlanPhase;
import io.olm4j.api.subscription.Subscription;
import io.olm4j.catalogoperator.subscription.planning.Fixture;
import io.olm4j.naming.Annotations;
import io.olm4j.naming.Metadata;
import io.olm4j.release.InstalledCsv;
import io.olm4j.testing.Entry;
import io.olm4j.uninstall.Operands;
import io.olm4j.uninstall.UninstallScope;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class UninstallRulesTest {

    private final Fixture namespace = new Fixture();
    private final Fixture elsewhere = new Fixture();
    private final Map<String, Operands> operands = new HashMap<>();

    @Test
    void dependenciesGoAlongChainsUnlessSomethingThatStaysNeedsThem() {
        Subscription app =
                deleted(install(entry("app", "1.0.0").needsApi("Cache").needsApi("Store")));
        generated(entry("cache", "1.0.0").provides("Cache").needsApi("Disk").needsApi("Lock"));
        generated(entry("store", "1.0.0").provides("Store").needsApi("Lock"));
        generated(entry("disk", "1.0.0").provides("Disk"));
        generated(entry("lock", "1.0.0").provides("Lock"));
        generated(entry("unrelated", "1.0.0"));
        assertThat(takenAlong(app)).containsExactlyInAnyOrder("cache", "store", "disk", "lock");

        install(entry("neighbour", "1.0.0").needsApi("Store"));
        assertThat(takenAlong(app)).containsExactlyInAnyOrder("cache", "disk");

        operands.put("cache.v1.0.0", new Operands(1, 0, List.of()));
        assertThat(takenAlong(app)).isEmpty();
    }

    @Test
    void dependencyThatAUserSubscribedToOrPausedStays() {
        Subscription app =
                deleted(install(entry("app", "1.0.0").needsApi("Cache").needsApi("Store")));
        install(entry("cache", "1.0.0").provides("Cache"));
        annotate(generated(entry("store", "1.0.0").provides("Store")), "olm4j.io/paused", "true");

        assertThat(takenAlong(app)).isEmpty();
    }

    @Test
    void operatorWaitsForItsDependantsEvenIfTheyAreLeaving() {
        Subscription store = deleted(install(entry("store", "1.0.0").provides("Store")));
        deleted(install(entry("app", "1.0.0").needsApi("Store")));

        assertThat(next(store))
                .isEqualTo(new UninstallStage.Wait(true, "The operator stays while it is needed by ns/app.v1.0.0."));
    }

    @Test
    void operatorsThatNeedEachOtherGoTogetherOnceNeitherHasFinalizersToHandle() {
        Subscription hen = deleted(install(entry("hen", "1.0.0").provides("Hen").needsApi("Egg")));
        Subscription egg = generated(entry("egg", "1.0.0").provides("Egg").needsApi("Hen"));
        assertThat(takenAlong(hen)).containsExactly("egg");

        deleted(egg);
        assertThat(next(egg)).isEqualTo(new UninstallStage.Remove(List.of(), List.of("egg.v1.0.0")));
        operands.put("hen.v1.0.0", new Operands(1, 1, List.of("Hen ns/one")));
        assertThat(List.of(next(hen), next(egg))).hasOnlyElementsOfType(UninstallStage.Wait.class);
    }

    @Test
    void dependantInAnotherNamespaceCountsIfItIsServedAndHasNoProviderOfItsOwn() {
        Entry provider = entry("store", "1.0.0").provides("Store");
        Subscription store = deleted(install(provider));
        elsewhere.csv(entry("app", "1.0.0").needsApi("Store"), CsvPhase.SUCCEEDED);
        assertThat(next(store)).isInstanceOf(UninstallStage.Remove.class);

        namespace.csvs.replaceAll(csv -> new InstalledCsv(
                csv.name(),
                csv.version(),
                "",
                csv.properties(),
                csv.phase(),
                "",
                "",
                false,
                List.of(),
                "",
                csv.since(),
                Map.of()));
        assertThat(next(store)).isInstanceOf(UninstallStage.Wait.class);

        elsewhere.csv(provider, CsvPhase.SUCCEEDED);
        assertThat(next(store)).isInstanceOf(UninstallStage.Remove.class);
    }

    @Test
    void bothVersionsOfAnUnfinishedUpgradeGoButOnlyAfterItsPlan() {
        Subscription app = deleted(install(entry("app", "1.0.0")));
        namespace.csv(entry("app", "1.1.0").replaces("1.0.0"), CsvPhase.PENDING);
        Fixture.inherit(app, "app.v1.1.0", "app.v1.1.0", namespace.plan(2, InstallPlanPhase.INSTALLING, "app.v1.1.0"));
        assertThat(next(app)).isInstanceOf(UninstallStage.Wait.class);

        Fixture.setPhase(namespace.plans.getFirst(), InstallPlanPhase.COMPLETE);
        assertThat(next(app)).isEqualTo(new UninstallStage.Remove(List.of(), List.of("app.v1.0.0", "app.v1.1.0")));

        namespace.csvs.clear();
        assertThat(next(app)).isEqualTo(new UninstallStage.Sweep());
    }

    @Test
    void subscriptionThatInstalledNothingOrSharesItsOperatorRemovesNothing() {
        assertThat(next(deleted(namespace.subscribe("absent", "Automatic")))).isEqualTo(new UninstallStage.Leave());

        Subscription app = deleted(install(entry("app", "1.0.0")));
        namespace.subscribe("app", "Automatic").getMetadata().setName("twin");
        assertThat(next(app)).isEqualTo(new UninstallStage.Leave());
    }

    private Subscription install(Entry entry) {
        namespace.csv(entry, CsvPhase.SUCCEEDED);
        return namespace.subscribe(entry.build().packageName(), "Automatic");
    }

    private Subscription generated(Entry entry) {
        return annotate(install(entry), Annotations.GENERATED_BY, "install-1");
    }

    private static Subscription deleted(Subscription subscription) {
        subscription.getMetadata().setDeletionTimestamp(Fixture.NOW.toString());
        return annotate(subscription, Annotations.UNINSTALL, UninstallScope.CASCADE);
    }

    private static Subscription annotate(Subscription subscription, String key, String value) {
        subscription.getMetadata().getAnnotations().put(key, value);
        return subscription;
    }

    private UninstallStage next(Subscription leaver) {
        return new UninstallRules(
                        leaver,
                        namespace.subscriptions,
                        namespace.plans,
                        Map.of("ns", namespace.csvs, "other", elsewhere.csvs),
                        csv -> operands.getOrDefault(csv.name(), new Operands(0, 0, List.of())))
                .next();
    }

    private List<String> takenAlong(Subscription leaver) {
        return ((UninstallStage.Remove) next(leaver))
                .dependencies().stream().map(Metadata::name).toList();
    }
}
