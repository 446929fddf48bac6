package io.olm4j.resolution;

import static io.olm4j.testing.Entry.entry;
import static org.assertj.core.api.Assertions.assertThat;

import io.olm4j.catalog.CatalogKey;
import io.olm4j.testing.Entry;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LeftOutPackagesTest {
    private static final CatalogKey BEST = new CatalogKey("olm", "best");
    private static final CatalogKey OTHER = new CatalogKey("olm", "other");

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void itHoldsItsNameAgainstLowerCatalogs(boolean neededByName) {
        Entry app = neededByName
                ? entry("app", "1.0.0").needs("db", ">=1.0.0")
                : entry("app", "1.0.0").needsApi("Db");
        Scenario scenario = Scenario.offering(app)
                .leavingOut(BEST, 100, "db")
                .catalog(OTHER, -100, entry("db", "9.0.0").provides("Db"))
                .subscribe("app");

        assertThat(scenario.installs()).isEmpty();
        assertThat(scenario.failureOf("app")).contains("olm/best must be corrected", "package db: a typo");
    }

    @Test
    void itHoldsNeitherAHigherCatalogNorWhatIsInstalled() {
        Entry app = entry("app", "1.0.0").needs("db", ">=1.0.0");

        assertThat(Scenario.offering(app)
                        .leavingOut(BEST, 1, "db")
                        .catalog(OTHER, 2, entry("db", "9.0.0"))
                        .subscribe("app")
                        .installs())
                .containsExactlyInAnyOrder("app.v1.0.0", "db.v9.0.0");
        assertThat(Scenario.offering(app)
                        .leavingOut(BEST, 1, "db")
                        .unsubscribed(entry("db", "1.0.0"))
                        .subscribe("app")
                        .installs())
                .containsExactly("app.v1.0.0");
    }

    @Test
    void aSubscriptionToItIsToldTheCauseAndNotSentElsewhere() {
        Scenario scenario = Scenario.offering(entry("db", "9.0.0"))
                .leavingOut(BEST, 0, "db")
                .subscribe("db", wish -> wish.catalog = BEST);

        assertThat(scenario.failureOf("db")).endsWith("package db: a typo").doesNotContain("olm/main");
    }
}
