package io.olm4j.resolution;

import static io.olm4j.resolution.Scenario.offering;
import static io.olm4j.testing.Entry.entry;
import static org.assertj.core.api.Assertions.assertThat;

import io.olm4j.catalog.CatalogKey;
import io.olm4j.testing.Entry;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What one Subscription gets from its own channel. */
class CandidatesTest {

    private static Scenario chain() {
        return offering(
                entry("app", "1.0.0"),
                entry("app", "1.1.0").replaces("1.0.0"),
                entry("app", "2.0.0").replaces("1.1.0"));
    }

    private static Scenario pinned(String pin, Entry installed) {
        return chain().subscribe("app", wish -> {
            wish.pin = pin;
            wish.installed = installed;
        });
    }

    @Test
    void theHeadIsFoundByEdgesNotByVersion() {
        Scenario scenario =
                offering(entry("app", "9.0.0"), entry("app", "1.0.0").replaces("9.0.0"));
        assertThat(scenario.subscribe("app").installs()).containsExactly("app.v1.0.0");
    }

    @Test
    void upgradesTakeOneHop() {
        assertThat(chain().having(entry("app", "1.0.0")).installs()).containsExactly("app.v1.1.0");
        assertThat(chain().having(entry("app", "2.0.0")).installs()).isEmpty();
    }

    @Test
    void aSkipRangeJumpsAndNamesWhatItReallyReplaces() {
        Scenario scenario = offering(
                        entry("app", "1.1.0").replaces("1.0.0"),
                        entry("app", "2.0.0").replaces("1.1.0").skipRange(">=1.0.0 <=2.0.0"),
                        entry("app", "2.1.0").replaces("2.0.0").skipRange("not a range"))
                .having(entry("app", "1.0.0"));
        assertThat(scenario.installs()).containsExactly("app.v2.0.0");
        assertThat(scenario.changes().getFirst().replaces()).isEqualTo("app.v1.0.0");
    }

    @Test
    void anOpenSkipRangeDoesNotLeadBackDownTheChannel() {
        Entry oldest = entry("app", "1.0.0").skipRange(">0.9.0");
        Entry middle = entry("app", "1.1.0").replaces("1.0.0");
        Entry head = entry("app", "2.0.0").replaces("1.1.0");

        assertThat(offering(oldest, middle, head).having(head).installs()).isEmpty();
        assertThat(offering(oldest, middle, head).having(entry("app", "0.9.5")).installs())
                .containsExactly("app.v1.0.0");
    }

    @Test
    void aBundleNeverUpgradesToItself() {
        Entry only = entry("app", "1.0.0").skipRange("<=1.0.0");
        assertThat(offering(only).having(only).installs()).isEmpty();
    }

    @Test
    void aSkippedEntryIsInstalledOnlyByNameOrPin() {
        Entry[] entries = {
            entry("app", "1.0.0"),
            entry("app", "1.0.1").replaces("1.0.0"),
            entry("app", "1.0.2").replaces("1.0.1").skips("1.0.1")
        };
        assertThat(offering(entries).having(entry("app", "1.0.0")).installs()).isEmpty();
        assertThat(offering(entries).having(entry("app", "1.0.1")).installs()).containsExactly("app.v1.0.2");
        assertThat(offering(entries)
                        .subscribe("app", wish -> wish.startingCsv = "app.v1.0.1")
                        .installs())
                .containsExactly("app.v1.0.1");
        assertThat(offering(entries)
                        .subscribe("app", wish -> wish.pin = "1.0.1")
                        .installs())
                .containsExactly("app.v1.0.1");
    }

    @Test
    void withoutAChannelTheDefaultComesFirstAndTheOthersCount() {
        Entry[] entries = {entry("app", "2.0.0").in("alpha").replaces("1.0.0"), entry("app", "1.0.0")};
        assertThat(offering(entries).subscribe("app", wish -> wish.channel = "").installs())
                .containsExactly("app.v1.0.0");
        Scenario upgrading = offering(entries).subscribe("app", wish -> {
            wish.channel = "";
            wish.installed = entry("app", "1.0.0");
        });
        assertThat(upgrading.installs()).containsExactly("app.v2.0.0");
    }

    @Test
    void aPinHoldsAndSaysWhatItHoldsBack() {
        assertThat(pinned("<2.0.0", null).installs()).containsExactly("app.v1.1.0");
        Scenario settled = pinned("<2.0.0", entry("app", "1.1.0"));
        assertThat(settled.installs()).isEmpty();
        assertThat(settled.resolve().holds().get("app").message()).startsWith("app.v2.0.0 is available");
        assertThat(pinned("<3.0.0", entry("app", "1.0.0")).installs()).containsExactly("app.v1.1.0");
    }

    @Test
    void aPinThatCannotWorkChangesNothing() {
        assertThat(pinned("^1", entry("app", "1.0.0")).failureOf("app")).startsWith("Set the annotation");

        assertThat(pinned("3.0.0", null).failureOf("app")).contains("to allow 2.0.0, 1.1.0 or 1.0.0.");
    }

    @Test
    void anUnfinishedUpgradeIsLeftOnlyByAnEdgeFromBothVersions() {
        for (boolean both : new boolean[] {true, false}) {
            Entry fix = both
                    ? entry("app", "1.0.2").replaces("1.0.0").skips("1.0.1")
                    : entry("app", "1.0.2").replaces("1.0.1");
            Scenario scenario = offering(entry("app", "1.0.1").replaces("1.0.0"), fix)
                    .subscribe("app", wish -> {
                        wish.installed = entry("app", "1.0.1");
                        wish.lastWorking = entry("app", "1.0.0");
                    });
            assertThat(scenario.installs()).hasSize(both ? 1 : 0);
        }
    }

    @Test
    void aMisspeltPackageFailsAloneWithNearNames() {
        Scenario scenario = offering(entry("postgres", "1.0.0"), entry("redis", "1.0.0"))
                .subscribe("postgers")
                .subscribe("redis");
        assertThat(scenario.installs()).containsExactly("redis.v1.0.0");
        assertThat(scenario.failureOf("postgers"))
                .isEqualTo("CatalogSource olm/main has no package postgers; did you mean postgres?"
                        + " constraints not satisfiable: no operators found in package postgers in the catalog"
                        + " referenced by subscription postgers, subscription postgers exists");
    }

    @Test
    void aWrongChannelCatalogOrStartNamesWhatExists() {
        assertThat(chain().subscribe("app", wish -> wish.channel = "stabel").failureOf("app"))
                .contains("set spec.channel to stable (the default).", "no operators found in channel stabel");
        assertThat(chain().subscribe("app", wish -> wish.catalog = new CatalogKey("far", "main"))
                        .failureOf("app"))
                .contains("or use olm/main.", "no operators found from catalog main in namespace far");
        assertThat(chain().subscribe("app", wish -> wish.startingCsv = "app.1.0.0")
                        .failureOf("app"))
                .contains("set it to app.v1.0.0", "no operators found with name app.1.0.0 in channel stable");
    }

    @Test
    void aChannelWithoutOneOrderIsAnError() {
        assertThat(offering(entry("app", "1.0.0"), entry("app", "2.0.0"))
                        .subscribe("app")
                        .failureOf("app"))
                .endsWith("has several heads: app.v1.0.0 and app.v2.0.0.");
        Entry one = entry("app", "1.0.0").replaces("2.0.0");
        Entry two = entry("app", "2.0.0").replaces("1.0.0");
        assertThat(offering(one, two).subscribe("app").failureOf("app")).endsWith("has no head.");
        assertThat(offering(one, two, entry("app", "3.0.0").replaces("2.0.0"))
                        .subscribe("app")
                        .failureOf("app"))
                .endsWith("has a cycle through app.v2.0.0.");
    }

    @ParameterizedTest
    @CsvSource({
        "1.0.0, false, app.v3.0.0",
        "1.0.0, true, app.v3.0.0",
        "4.0.0, false, app.v3.0.0",
        "4.0.0, true, app.v4.0.0"
    })
    void aDeletedOperatorGivesWayOnlyToANewerOneAndOnlyIfItNeverRan(String offered, boolean neverRan, String restored) {
        Bundle.Offered recorded =
                Bundle.Offered.recorded(Scenario.MAIN, entry("app", "3.0.0").build(), "digest");

        assertThat(Scenario.offering(entry("app", offered))
                        .subscribe("app", wish -> wish.lost = new LostCsv("app.v3.0.0", recorded, neverRan))
                        .installs())
                .containsExactly(restored);
    }

    @Test
    void aDeletedOperatorThatIsNowhereToBeHadIsNotReplaced() {
        assertThat(Scenario.offering(entry("app", "1.0.0"))
                        .subscribe("app", wish -> wish.lost = new LostCsv("app.v3.0.0", null, false))
                        .failureOf("app"))
                .startsWith("app.v3.0.0 was deleted, and the channel no longer has it.");
    }

    @Test
    void aNewerBundleWithoutAnEdgeIsNamedUnlessItIsOnlyInAnotherChannel() {
        Entry installed = entry("app", "1.0.0");
        UpgradeHold hold = Scenario.offering(entry("app", "7.0.0"))
                .having(installed)
                .resolve()
                .holds()
                .get("app");
        assertThat(hold.cause()).isEqualTo(UpgradeHold.Cause.NO_PATH);
        assertThat(hold.message()).contains("app.v7.0.0");

        Scenario anyChannel = Scenario.offering(installed, entry("app", "7.0.0").in("fast"))
                .subscribe("app", wish -> {
                    wish.installed = installed;
                    wish.channel = "";
                });
        assertThat(anyChannel.resolve().holds()).isEmpty();
    }

    @Test
    void anAdoptedOperatorIsUpgradedToTheStartingVersionFirst() {
        Scenario scenario = Scenario.offering(
                        entry("app", "7.0.0").skipRange("<7.0.0"),
                        entry("app", "8.0.0").replaces("7.0.0").skipRange("<8.0.0"))
                .subscribe("app", wish -> {
                    wish.installed = entry("app", "1.0.0");
                    wish.startingCsv = "app.v7.0.0";
                });

        assertThat(scenario.installs()).containsExactly("app.v7.0.0");
    }
}
