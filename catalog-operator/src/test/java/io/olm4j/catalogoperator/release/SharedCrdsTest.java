package io.olm4j.catalogoperator.release;

import static io.olm4j.catalogoperator.testing.Tenant.eventually;
import static io.olm4j.testing.MadeUpBundle.bundle;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.olm4j.api.Kind;
import io.olm4j.json.JsonTrees;
import io.quarkus.test.junit.QuarkusTest;
import org.junit.jupiter.api.Test;

/** A CRD never goes backwards, and loses no field in use without an approval. */
@QuarkusTest
class SharedCrdsTest extends TwoSites {
    @Test
    void theNewerCrdStaysThroughAnOlderInstallItsRepairAndTheNewerOnesUninstall() {
        there.offer(bundle("db", "2.0.0").ships(crd("size", "backup"))).install("db", "2.0.0");
        createWidget(there, "main", "{backup: nightly}");

        here.offer(bundle("db", "1.0.0").ships(crd("size", "legacy"))).install("db", "1.0.0");
        assertThat(crdFields()).containsExactly("backup", "size");
        assertThat(here.ownership("db", Kind.CRD, crdName())).isEqualTo("Shared");

        there.uninstall("db");
        here.delete(Kind.CSV, "db.v1.0.0");
        here.run("db", "1.0.0").uninstall("db");
        here.install("db", "1.0.0");
        assertThat(crdFields()).containsExactly("backup", "size");
        assertThat(there.get(widgets, "main").at("/spec/backup").asText()).isEqualTo("nightly");
    }

    @Test
    void anotherPackageAddsToACrdOrLeavesItButTakesNothingAway() {
        there.offer(bundle("db", "1.0.0").ships(crd("size", "backup"))).install("db", "1.0.0");
        here.offer(
                bundle("tool", "7.0.0").ships(crd("size")),
                bundle("tool", "8.0.0").replaces("7.0.0").ships(crd("size", "backup", "colour")),
                bundle("tool", "9.0.0").replaces("8.0.0").ships(crd("size", "colour", "shape")));

        here.install("tool", "7.0.0");
        assertThat(crdFields()).containsExactly("backup", "size");
        here.install("tool", "8.0.0");
        assertThat(crdFields()).containsExactly("backup", "colour", "size");

        assertThat(here.subscribe("tool", "9.0.0").awaitCondition("tool", "UpgradeHeld", "OwnershipConflict"))
                .contains("tool.v9.0.0", "db.v1.0.0 in namespace " + there.namespace, "v1.spec.backup");
        assertThat(here.get(Kind.CSV, "tool.v9.0.0")).isEmpty();
    }

    @Test
    void aUsersFullerCrdIsLeftExactlyAsItIs() {
        cluster.api().create(Kind.CRD, crd("size", "backup"));
        createWidget(here, "main", "{size: small}");
        JsonNode before = here.get(Kind.CRD, crdName());

        here.offer(
                bundle("db", "1.0.0").ships(crd("size")),
                bundle("db", "1.1.0").replaces("1.0.0").ships(crd("size")));
        here.install("db", "1.0.0").install("db", "1.1.0");

        assertThat(here.get(Kind.CRD, crdName())).isEqualTo(before);
        assertThat(here.ownership("db", Kind.CRD, crdName())).isEqualTo("Found");
    }

    @Test
    void anUpgradeThatDropsAFieldInUseWaitsForAnApproval() {
        installWithBackupInUse();

        assertThat(here.subscribe("db", "2.0.0").awaitCondition("db", "UpgradeHeld", "DataLoss"))
                .contains("spec.backup", "Widget " + there.namespace + "/main")
                .doesNotContain("spec.unused");
        assertThat(here.get(Kind.CSV, "db.v2.0.0")).isEmpty();
        assertThat(crdFields()).contains("backup");
        assertThat(JsonTrees.text(here.condition("db", "Ready"), "/status")).isEqualTo("True");

        here.approve("db");
        here.run("db", "2.0.0");
        assertThat(crdFields()).containsExactly("size");
    }

    @Test
    void theHoldEndsByItselfOnceTheFieldIsNoLongerUsed() {
        installWithBackupInUse();
        here.subscribe("db", "2.0.0").awaitCondition("db", "UpgradeHeld", "DataLoss");

        there.patch(widgets, "main", "spec: {backup: null}");
        here.patch(Kind.OPERATOR_GROUP, "group", "metadata: {labels: {look: again}}");

        here.run("db", "2.0.0");
    }

    @Test
    void aManualApprovalCoversOnlyTheLossesThatThePlanNamed() {
        installWithBackupInUse();
        here.patch(Kind.SUBSCRIPTION, "db", "spec: {installPlanApproval: Manual}");
        here.subscribe("db", "2.0.0").awaitCondition("db", "UpgradeHeld", "DataLoss");

        createWidget(here, "late", "{unused: now}");
        here.approve("db");
        eventually(() -> assertThat(JsonTrees.text(here.condition("db", "UpgradeHeld"), "/message"))
                .contains("spec.unused"));
        assertThat(here.get(Kind.CSV, "db.v2.0.0")).isEmpty();

        here.approve("db");
        here.run("db", "2.0.0");
    }

    private void installWithBackupInUse() {
        here.offer(
                bundle("db", "1.0.0").ships(crd("size", "backup", "unused")),
                bundle("db", "2.0.0").replaces("1.0.0").ships(crd("size")));
        here.install("db", "1.0.0");
        createWidget(there, "main", "{size: big, backup: nightly}");
    }
}
