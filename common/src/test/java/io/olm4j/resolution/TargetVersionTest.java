package io.olm4j.resolution;

import static io.olm4j.resolution.Scenario.offering;
import static io.olm4j.testing.Entry.entry;
import static org.assertj.core.api.Assertions.assertThat;

import io.olm4j.catalog.BundleOrigin;
import io.olm4j.testing.Entry;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The pin is where a Subscription goes, and what the namespace cannot run is avoided on the way. */
class TargetVersionTest {
    private static final Entry[] CHAIN = {
        entry("app", "1.0.0"),
        entry("app", "1.1.0").replaces("1.0.0"),
        entry("app", "1.2.0").replaces("1.1.0"),
        entry("app", "2.0.0").replaces("1.2.0").skipRange("<2.0.0")
    };

    @ParameterizedTest
    @CsvSource(textBlock = """
            1.0.0, 1.2.0,   false, app.v1.1.0, FORWARD
            1.1.0, 1.2.0,   false, app.v1.2.0, FORWARD
            1.0.0, >=1.2.0, false, app.v2.0.0, FORWARD
            1.1.0, !=1.1.0, true,  app.v2.0.0, FORWARD
            2.0.0, 1.0.0,   true,  app.v1.0.0, DOWNGRADE
            2.0.0, 1.x,     true,  app.v1.2.0, DOWNGRADE
            """)
    void theNextMoveLeadsIntoTheRange(
            String installed, String pin, boolean downgrades, String next, MoveDirection direction) {
        assertThat(pinned(installed, pin, downgrades).changes()).singleElement().satisfies(change -> {
            assertThat(change.bundle().name()).isEqualTo(next);
            assertThat(change.replaces()).isEqualTo("app.v" + installed);
            assertThat(change.direction()).isEqualTo(direction);
        });
    }

    @Test
    void aRangeThatCannotBeReachedSaysWhy() {
        assertThat(pinned("2.0.0", "1.x", false).failureOf("app")).contains("olm4j.io/downgrade");
        assertThat(pinned("1.0.0", "3.0.0", true).failureOf("app")).startsWith("Nothing on offer is within 3.0.0");
        assertThat(pinned("0.5.0", "1.1.0", true).resolve().holds().get("app").message())
                .contains("has app.v1.1.0, but no upgrade leads there");
    }

    @Test
    void aVersionThatTheRangeLeavesOutIsNotPassedThroughFromInsideIt() {
        assertThat(pinned("1.0.0", "<2.0.0 !=1.1.0", false).installs()).isEmpty();
    }

    @Test
    void aNewClusterGetsThePinnedVersionWhateverTheStartWas() {
        Scenario scenario = offering(CHAIN).subscribe("app", wish -> {
            wish.startingCsv = "app.v1.0.0";
            wish.pin = "1.2.0";
        });

        assertThat(scenario.installs()).containsExactly("app.v1.2.0");
    }

    @Test
    void aDowngradeThatADependantRulesOutIsHeld() {
        Scenario scenario =
                pinned("2.0.0", "1.x", true).unsubscribed(entry("shop", "1.0.0").needs("app", ">=2.0.0"));

        assertThat(scenario.installs()).isEmpty();
        assertThat(scenario.resolve().holds().get("app").message()).contains("shop.v1.0.0");
    }

    @Test
    void theNewestThatFitsIsChosenAndIfNoneDoesTheHeadIsLeftToSayWhy() {
        Scenario fresh = offering(CHAIN).subscribe("app");

        assertThat(installs(resolve(fresh, "2.0.0", "1.2.0"))).containsExactly("app.v1.1.0");
        assertThat(installs(resolve(fresh, "2.0.0", "1.2.0", "1.1.0", "1.0.0"))).containsExactly("app.v2.0.0");
    }

    @Test
    void anUpgradeGoesAsFarAsFitsAndThenNamesTheCause() {
        assertThat(installs(resolve(offering(CHAIN).having(CHAIN[1]), "2.0.0"))).containsExactly("app.v1.2.0");

        Resolution held = resolve(offering(CHAIN).having(CHAIN[2]), "2.0.0");
        assertThat(installs(held)).isEmpty();
        assertThat(held.holds()).containsEntry("app", new UpgradeHold(UpgradeHold.Cause.UNFIT, "2.0.0 does not fit"));
    }

    @Test
    void aDependantStaysBehindWithADependencyThatDoesNotFit() {
        Scenario scenario = offering(
                        CHAIN[2],
                        CHAIN[3],
                        entry("shop", "1.0.0").needs("app", ">=1.0.0"),
                        entry("shop", "2.0.0").replaces("1.0.0").needs("app", ">=2.0.0"))
                .subscribe("shop");

        assertThat(installs(resolve(scenario, "2.0.0"))).containsExactly("shop.v1.0.0", "app.v1.2.0");
    }

    private static Scenario pinned(String installed, String pin, boolean downgrades) {
        return offering(CHAIN).subscribe("app", wish -> {
            wish.installed = entry("app", installed);
            wish.pin = pin;
            wish.retreats = new RollbackTargets(null, downgrades, List.of(), List.of());
        });
    }

    private static Resolution resolve(Scenario scenario, String... unfit) {
        return Resolver.resolve(
                scenario.problem(),
                Stream.of(unfit)
                        .collect(Collectors.toMap(
                                version -> new BundleOrigin(Scenario.MAIN, "app", "stable", "app.v" + version, "", ""),
                                version -> new UpgradeHold(UpgradeHold.Cause.UNFIT, version + " does not fit"))),
                Veto.NONE);
    }

    private static List<String> installs(Resolution resolution) {
        return resolution.groups().stream()
                .flatMap(group -> group.changes().stream())
                .map(change -> change.bundle().name())
                .toList();
    }
}
