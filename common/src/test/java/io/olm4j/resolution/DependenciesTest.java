package io.olm4j.resolution;

import static io.olm4j.resolution.Scenario.offering;
import static io.olm4j.testing.Entry.entry;
import static org.assertj.core.api.Assertions.assertThat;

import io.olm4j.catalog.CatalogKey;
import io.olm4j.testing.Entry;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How requirements are met, grouped and explained. */
class DependenciesTest {

    private static final CatalogKey OTHER = new CatalogKey("olm", "other");
    private static final CatalogKey LOCAL = new CatalogKey("ns", "zebra");
    private static final CatalogKey DOWN = new CatalogKey("olm", "down");

    private static Entry app() {
        return entry("app", "1.0.0").needsApi("Db");
    }

    private static Entry db(String packageName) {
        return entry(packageName, "1.0.0").provides("Db");
    }

    @Test
    void providersAreInstalledOnesThenTheOwnCatalogThenPriorityThenLocal() {
        assertThat(offering(app(), db("own"))
                        .unsubscribed(db("here"))
                        .subscribe("app")
                        .installs())
                .containsExactly("app.v1.0.0");
        assertThat(offering(app(), db("own"))
                        .catalog(OTHER, 9, db("high"))
                        .subscribe("app")
                        .installs())
                .contains("own.v1.0.0");
        assertThat(offering(app())
                        .catalog(OTHER, 9, db("high"))
                        .catalog(LOCAL, 0, db("local"))
                        .subscribe("app")
                        .installs())
                .contains("high.v1.0.0");
        assertThat(offering(app())
                        .catalog(OTHER, 0, db("global"))
                        .catalog(LOCAL, 0, db("local"))
                        .subscribe("app")
                        .installs())
                .contains("local.v1.0.0");
    }

    @Test
    void withinACatalogDefaultChannelsComeBeforePackageNames() {
        assertThat(offering(app(), db("a").in("beta"), db("c"), db("b"))
                        .subscribe("app")
                        .installs())
                .containsExactly("app.v1.0.0", "b.v1.0.0");
    }

    @Test
    void onlyOperatorsTiedByDependenciesShareAGroup() {
        Scenario scenario = offering(app(), db("db"), entry("web", "1.0.0").needsApi("Db"), entry("lone", "1.0.0"))
                .subscribe("app")
                .subscribe("lone")
                .subscribe("web");
        assertThat(scenario.resolve().groups())
                .extracting(Resolution.Group::subscriptions)
                .containsExactly(List.of("app", "web"), List.of("lone"));
    }

    @Test
    void anApiThatChangesHandsTiesBothUpgrades() {
        Scenario scenario = offering(
                        entry("a", "2.0.0").replaces("1.0.0"),
                        entry("b", "2.0.0").replaces("1.0.0").provides("Db"))
                .having(db("a"))
                .having(entry("b", "1.0.0"));
        assertThat(scenario.installs()).containsExactly("a.v2.0.0", "b.v2.0.0");
        assertThat(scenario.resolve().groups()).hasSize(1);
    }

    @Test
    void anUpgradeThatWouldBreakANeighbourIsHeldBackWithTheReason() {
        Scenario scenario =
                offering(entry("db", "2.0.0").replaces("1.0.0")).having(app()).having(db("db"));
        assertThat(scenario.installs()).isEmpty();
        assertThat(scenario.resolve().holds().get("db").message())
                .startsWith("db.v2.0.0 is available, but held back.")
                .contains("bundle app.v1.0.0 requires an operator providing an API");
    }

    @Test
    void aMissingProviderIsNamedFirst() {
        assertThat(offering(app()).subscribe("app").failureOf("app"))
                .isEqualTo("Add a catalog that has an operator providing an API with group: example.com, version: v1,"
                        + " kind: Db, which app.v1.0.0 needs. constraints not satisfiable: subscription app exists,"
                        + " subscription app requires main/olm/stable/app.v1.0.0, bundle app.v1.0.0 requires an"
                        + " operator providing an API with group: example.com, version: v1, kind: Db");
    }

    @Test
    void ofTwoRivalsTheOlderWins() {
        Scenario scenario = offering(db("a"), db("b")).subscribe("b").subscribe("a");
        assertThat(scenario.installs()).containsExactly("b.v1.0.0");
        assertThat(scenario.failureOf("a"))
                .startsWith("Subscriptions a and b need operators that exclude each other")
                .endsWith("main/olm/stable/b.v1.0.0 and main/olm/stable/a.v1.0.0 provide Db (example.com/v1)");
    }

    @Test
    void anOperatorWithoutSubscriptionStaysAndItsOwnLacksHarmNobody() {
        Scenario scenario = offering(db("a"), entry("b", "1.0.0"))
                .unsubscribed(db("old").needsApi("Gone"))
                .subscribe("a")
                .subscribe("b");
        assertThat(scenario.installs()).containsExactly("b.v1.0.0");
        assertThat(scenario.failureOf("a"))
                .contains("clusterserviceversion old.v1.0.0 exists and is not referenced by a subscription");
    }

    @Test
    void aDependencyNeverOverridesItsOwnSubscription() {
        Scenario scenario = offering(
                        entry("app", "1.0.0").needs("db", ">=2.0.0"),
                        entry("db", "1.0.0"),
                        entry("db", "2.0.0").replaces("1.0.0"))
                .subscribe("app")
                .subscribe("db", wish -> wish.pin = "<2.0.0");
        assertThat(scenario.installs()).containsExactly("db.v1.0.0");
        assertThat(scenario.failureOf("app")).startsWith("Change Subscription db");
    }

    @Test
    void anUnreadCatalogHoldsUpOnlyWhatItCouldDecide() {
        Entry[] main = {app(), entry("web", "1.0.0").needs("lib", ">0.0.0"), entry("lib", "1.0.0")};
        Scenario scenario = offering(main)
                .unreadCatalog(DOWN, 5)
                .catalog(OTHER, 0, db("db"))
                .subscribe("app")
                .subscribe("web")
                .subscribe("far", wish -> wish.catalog = DOWN);
        assertThat(scenario.installs()).containsExactly("web.v1.0.0", "lib.v1.0.0");
        assertThat(scenario.resolve().failures()).containsOnlyKeys("app", "far");
        assertThat(scenario.failureOf("app")).endsWith("error using catalogsource olm/down: connection refused");
        assertThat(offering(main)
                        .unreadCatalog(DOWN, 0)
                        .catalog(OTHER, 0, db("db"))
                        .subscribe("app")
                        .installs())
                .contains("db.v1.0.0");
    }

    @Test
    void anUnreadCatalogIsNoReasonToSettleForAnOlderVersion() {
        Scenario scenario = offering(entry("app", "0.9.0"), app().replaces("0.9.0"))
                .unreadCatalog(DOWN, -1)
                .subscribe("app");
        assertThat(scenario.installs()).isEmpty();
        assertThat(scenario.resolve().failures().get("app").kind()).isEqualTo(ResolutionFailure.Kind.CATALOG_UNREAD);
    }

    private static Scenario constrained(String type, String json) {
        return offering(
                        entry("app", "1.0.0").with(type, json.replace('`', '"')),
                        entry("a", "1.0.0").provides("One"),
                        entry("b", "2.0.0").provides("Two").with("olm.label", "{\"label\":\"fast\"}"),
                        entry("c", "3.0.0").provides("One").provides("Two").with("certified", "true"))
                .subscribe("app");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            olm.label.required | b.v2.0.0 | {`label`:`fast`}
            olm.constraint | b.v2.0.0 | {`package`:{`packageName`:`b`,`versionRange`:`2.x`}}
            olm.constraint | c.v3.0.0 | {`cel`:{`rule`:`properties.exists(p, p.type == 'certified')`}}
            olm.constraint | c.v3.0.0 | {`all`:{`constraints`:[ONE,TWO]}}
            olm.constraint | a.v1.0.0 | {`any`:{`constraints`:[TWO,ONE]}}
            olm.constraint | b.v2.0.0 | {`all`:{`constraints`:[TWO,{`not`:{`constraints`:[ONE]}}]}}
            """)
    void aConstraintIsMetByOneBundle(String type, String provider, String json) {
        String gvk = "{`gvk`:{`group`:`example.com`,`version`:`v1`,`kind`:`%s`}}";
        String expanded = json.replace("ONE", gvk.formatted("One")).replace("TWO", gvk.formatted("Two"));
        assertThat(constrained(type, expanded).installs()).containsExactly("app.v1.0.0", provider);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {}                                                   | needs exactly one of
            not json                                             | needs exactly one of
            {`gvc`:{}}                                           | unknown key gvc
            {`package`:{`packageName`:`a`,`versionRange`:`~1`}}  | versionRange
            {`cel`:{`rule`:`1 + 1`}}                             | must have type bool
            {`failureMessage`:`Buy it`,`cel`:{`rule`:`false`}}   | with constraint: `false` and message: `Buy it`
            """)
    void aConstraintThatCannotHoldSaysWhy(String json, String expected) {
        assertThat(constrained("olm.constraint", json).failureOf("app")).contains(expected.replace('`', '"'));
    }

    @Test
    void oversizedConstraintsAreRefused() {
        String nested = "{`not`:{`constraints`:[".repeat(70) + "{}" + "]}}".repeat(70);
        assertThat(constrained("olm.constraint", nested).failureOf("app")).contains("nested more than 64 deep");
        String large = "{`failureMessage`:`" + "x".repeat(140_000) + "`}";
        assertThat(constrained("olm.constraint", large).failureOf("app")).contains("larger than 131072 bytes");
    }

    @Test
    void anOperatorOfAnotherNamespaceProvidesItsApisAndBringsNoneOfItsNeeds() {
        Entry store = entry("store", "1.0.0").provides("Store").needsApi("Disk");
        Scenario scenario = Scenario.offering(
                        entry("app", "1.0.0").needsApi("Store"),
                        entry("rival", "1.0.0").provides("Store"),
                        store)
                .servedFromElsewhere(store)
                .subscribe("app")
                .subscribe("rival");

        assertThat(scenario.installs()).containsExactly("app.v1.0.0");
        assertThat(scenario.failureOf("rival")).startsWith("store.v1.0.0 is installed in namespace operators");
    }

    @Test
    void anOperatorThatAlreadyRunsBesideOneOfAnotherNamespaceIsStillUpgraded() {
        Entry first = entry("app", "1.0.0");

        assertThat(Scenario.offering(first, entry("app", "2.0.0").replaces("1.0.0"))
                        .servedFromElsewhere(entry("app", "3.0.0"))
                        .having(first)
                        .installs())
                .containsExactly("app.v2.0.0");
    }
}
