package io.olm4j.catalogoperator.release;

import static io.olm4j.catalogoperator.testing.Tenant.eventually;
import static io.olm4j.testing.MadeUpBundle.bundle;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Kind;
import io.olm4j.catalogoperator.testing.FakeCatalog;
import io.olm4j.json.JsonTrees;
import io.olm4j.testing.MadeUpBundle;
import io.quarkus.test.junit.QuarkusTest;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

/** Repair restores only what is missing, at the installed version, and never over somebody's data. */
@QuarkusTest
class RepairTest extends TwoSites {
    private static final String PASSWORD = "stringData: {password: shipped}";

    @Test
    void aDeletedCsvComesBackAtItsVersionWhateverTheChannelHas() {
        here.offer(bundle("app", "3.0.0"), bundle("app", "1.0.0").in("old")).install("app", "3.0.0");
        here.patch(Kind.SUBSCRIPTION, "app", "spec: {channel: old, installPlanApproval: Manual}");
        here.tenant.list(Kind.INSTALL_PLAN).forEach(plan -> here.delete(Kind.INSTALL_PLAN, JsonTrees.name(plan)));

        here.delete(Kind.CSV, "app.v3.0.0");

        here.run("app", "3.0.0");
        assertThat(here.tenant.list(Kind.INSTALL_PLAN)).hasSize(1);
    }

    @Test
    void aSecretThatIsDeletedAndMadeAgainIsTheUsersFromThenOn() {
        here.offer(
                bundle("app", "1.0.0").ships(Kind.SECRET, "login", PASSWORD),
                bundle("app", "2.0.0").replaces("1.0.0").ships(Kind.SECRET, "login", PASSWORD));
        here.install("app", "1.0.0");

        here.delete(Kind.SECRET, "login");
        ObjectNode mine = here.create(Kind.SECRET, "login", "stringData: {password: mine}");

        eventually(() -> assertThat(here.ownership("app", Kind.SECRET, "login")).isEqualTo("Found"));
        here.install("app", "2.0.0").uninstall("app");
        assertThat(here.get(Kind.SECRET, "login")).isEqualTo(mine);
    }

    @Test
    void changedContentIsReportedMissingAndNeitherRepairNorAnUpgradeReplacesIt() {
        UnaryOperator<MadeUpBundle> shipping = bundle -> bundle.ships(Kind.SECRET, "login", PASSWORD)
                .ships(Kind.CONFIG_MAP, "untouched", "data: {a: b}")
                .ships(Kind.ROLE, "narrowed", "rules: [%s, %s]", READ_PODS, READ_NODES);
        here.offer(
                        shipping.apply(bundle("app", "1.0.0")),
                        shipping.apply(bundle("app", "2.0.0").replaces("1.0.0")))
                .install("app", "1.0.0");
        here.patch(Kind.SECRET, "login", "stringData: {password: mine}");
        here.patch(Kind.ROLE, "narrowed", "rules: [%s]", READ_PODS);

        here.delete(Kind.SECRET, "login");
        here.delete(Kind.ROLE, "narrowed");
        here.delete(Kind.CONFIG_MAP, "untouched");

        here.awaitPresent(Kind.CONFIG_MAP, "untouched");
        assertThat(here.awaitCondition("app", "ObjectsMissing", "ContentChanged"))
                .contains("Secret " + unique + "/login", "Role " + unique + "/narrowed");
        assertThat(here.get(Kind.ROLE, "narrowed")).isEmpty();
        here.install("app", "2.0.0");
        assertThat(here.get(Kind.SECRET, "login")).isEmpty();

        here.create(Kind.SECRET, "login", "metadata: {annotations: {olm4j.io/adopt: 'true'}}");
        eventually(() -> assertThat(data(here.get(Kind.SECRET, "login"))).containsEntry("password", "shipped"));
        here.awaitCondition("app", "ObjectsMissing", "");
    }

    @Test
    void thatAnUntouchedSecretMayBePutBackIsRecordedForWhoeverLeadsNext() {
        here.offer(bundle("app", "1.0.0").ships(Kind.SECRET, "login", PASSWORD)).install("app", "1.0.0");
        String uid = JsonTrees.uid(here.get(Kind.SECRET, "login"));

        here.delete(Kind.SECRET, "login");

        eventually(() -> assertThat(
                        here.get(Kind.RELEASE, "app").at("/spec/objects").findValuesAsText("uid"))
                .contains("")
                .doesNotContain(uid));
        here.awaitPresent(Kind.SECRET, "login");
    }

    @Test
    void itGoesOnAfterThePlanAndTheSubscriptionHaveBeenRecreated() {
        here.offer(bundle("app", "1.0.0").ships(Kind.ROLE, "reader", "rules: [%s]", READ_PODS))
                .install("app", "1.0.0");
        String generated = JsonTrees.name(here.tenant.list(Kind.ROLE_BINDING).getFirst());
        here.delete(Kind.SUBSCRIPTION, "app");
        eventually(() -> assertThat(here.tenant.list(Kind.INSTALL_PLAN)).isEmpty());
        here.install("app", "1.0.0");

        here.delete(Kind.ROLE, "reader");
        here.delete(Kind.ROLE_BINDING, generated);
        here.delete(Kind.SERVICE_ACCOUNT, "operator");

        here.awaitPresent(Kind.ROLE, "reader");
        here.awaitPresent(Kind.ROLE_BINDING, generated);
        here.awaitPresent(Kind.SERVICE_ACCOUNT, "operator");
    }

    @Test
    void anObjectThatKeepsVanishingIsReported() {
        here.offer(bundle("app", "1.0.0").ships(Kind.ROLE, "reader", "rules: [%s]", READ_PODS))
                .install("app", "1.0.0");

        for (int i = 0; i < 4; i++) {
            here.awaitPresent(Kind.ROLE, "reader");
            here.delete(Kind.ROLE, "reader");
        }

        assertThat(here.awaitCondition("app", "ObjectsMissing", "RestoreFailed"))
                .contains("keeps being deleted");
    }

    @Test
    void aSubscriptionThatCannotReachItsStartingVersionIsNotReady() {
        here.offer(bundle("app", "1.0.0")).install("app", "1.0.0");
        here.delete(Kind.SUBSCRIPTION, "app");
        try (FakeCatalog other = new FakeCatalog(bundle("app", "7.0.0").asReply())) {
            here.tenant.catalog("other", other);
            here.create(
                    Kind.SUBSCRIPTION,
                    "app",
                    "spec: {name: app, source: other, sourceNamespace: %s, startingCSV: app.v7.0.0}",
                    unique);

            assertThat(here.awaitCondition("app", "Ready", "NoUpgradePath")).contains("app.v7.0.0", "app.v1.0.0");
            assertThat(JsonTrees.text(here.get(Kind.SUBSCRIPTION, "app"), "/status/state"))
                    .isEqualTo("UpgradeAvailable");

            other.serve(bundle("app", "7.0.0").replaces("1.0.0").asReply());
            here.run("app", "7.0.0").awaitCondition("app", "Ready", "InstallSucceeded");
        }
    }
}
