package io.olm4j.catalogoperator.release;

import static io.olm4j.catalogoperator.testing.Tenant.eventually;
import static io.olm4j.json.JsonTrees.object;
import static io.olm4j.testing.MadeUpBundle.bundle;
import static io.olm4j.testing.MadeUpBundle.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.catalogoperator.bundle.model.KeptBundle;
import io.olm4j.json.JsonTrees;
import io.olm4j.testing.MadeUpBundle;
import io.quarkus.test.junit.QuarkusTest;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A release that fails makes way for the last good one, and is tried again only for a reason. */
@QuarkusTest
class RollbackTest extends TwoSites {

    @Test
    void aRollbackNeedsNoApprovalAndKeepsUsersValuesTheNewerCrdAndTheNeighbour() {
        there.offer(version("1.0.0"), version("2.0.0").replaces("1.0.0")).install("app", "2.0.0");
        upgrade();
        here.patch(Kind.SUBSCRIPTION, "app", "spec: {installPlanApproval: Manual}");
        here.patch(Kind.CONFIG_MAP, "settings", "data: {added: mine}");

        failAndAwaitRollback();

        assertThat(data(here.get(Kind.CONFIG_MAP, "settings"))).isEqualTo(Map.of("version", "1.0.0", "added", "mine"));
        assertThat(crdFields()).contains("of2");
        assertThat(there.get(Kind.CSV, "app.v2.0.0").at("/status/phase").asText())
                .isEqualTo("Succeeded");
        assertThat(there.condition("app", "UpgradeHeld")).isEmpty();
    }

    @Test
    void itIsTriedAgainOnceForEachRequestAndWhenItsContentChanges() {
        upgrade();
        failAndAwaitRollback();

        here.annotate("app", "olm4j.io/retry: once").awaitWritten("app", "2.0.0");
        failAndAwaitRollback();

        here.offer(version("1.0.0"), version("2.0.0").replaces("1.0.0").ships(Kind.CONFIG_MAP, "mended", "{}"));
        here.run("app", "2.0.0");
    }

    @Test
    void aPlanThatFailsHalfWayIsRolledBackToo() {
        here.offer(version("1.0.0"), version("2.0.0").replaces("1.0.0"));
        here.install("app", "1.0.0").annotate("app", "olm4j.io/on-failure: rollback");
        here.subscribe("app", "2.0.0").awaitWritten("app", "2.0.0");
        String plan = JsonTrees.text(here.get(Kind.SUBSCRIPTION, "app"), "/status/installPlanRef/name");
        ObjectNode status = (ObjectNode) here.get(Kind.INSTALL_PLAN, plan).path("status");
        status.withArray("plan")
                .add(
                        yaml(
                                "{resolving: app.v2.0.0, status: Unknown, resource: {group: '', version: v1, kind: Pod, name: a, sourceName: a, sourceNamespace: a}}"));

        here.tenant.setStatus(Kind.INSTALL_PLAN, plan, status.put("phase", "Installing"));

        assertThat(here.awaitCondition("app", "UpgradeHeld", "RolledBack")).contains("may not hold the kind Pod");
        assertThat(here.get(Kind.CSV, "app.v2.0.0")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"00:05, RolledBack", "09:00, ''"})
    void onlyAnOutageSoonAfterItsSuccessIsBlamedOnTheRelease(String time, String expected) {
        upgrade();
        setPhase("2.0.0", "Succeeded", "InstallSucceeded", "00:00");
        here.run("app", "2.0.0");

        setPhase("2.0.0", "Failed", "ComponentUnhealthy", time);

        if (expected.isEmpty()) {
            here.awaitCondition("app", "Ready", "ComponentUnhealthy");
            assertThat(here.tenant.list(Kind.INSTALL_PLAN)).hasSize(2);
        } else {
            here.run("app", "1.0.0").awaitCondition("app", "UpgradeHeld", expected);
            eventually(() -> assertThat(
                            here.get(Kind.CSV, "app.v1.0.0").path("spec").has("replaces"))
                    .isFalse());
        }
    }

    @Test
    void aPinThatIsTakenBackDuringAnUpgradeEndsItIfDowngradesAreAllowed() {
        upgrade();
        setPhase("1.0.0", "Replacing", "BeingReplaced", "00:00");

        assertThat(here.subscribe("app", "1.0.0")
                        .awaitCondition("app", "ResolutionFailed", "ConstraintsNotSatisfiable"))
                .contains("olm4j.io/downgrade");
        here.annotate("app", "olm4j.io/downgrade: allow").awaitGone(Kind.CSV, "app.v2.0.0");

        here.run("app", "1.0.0").install("app", "2.0.0");
    }

    @Test
    void theEarlierBundleIsKeptOnlyWhileRollbacksAreAskedFor() {
        upgrade();
        eventually(() -> assertThat(here.tenant.list(Kind.SECRET)).hasSize(2));

        here.annotate("app", "olm4j.io/on-failure: stay");

        String running = JsonTrees.text(here.get(Kind.RELEASE, "app"), "/spec/revisions/0/digest");
        eventually(() -> assertThat(here.tenant.list(Kind.SECRET))
                .map(Key::of)
                .containsExactly(KeptBundle.keyOf(here.namespace, running)));
    }

    private void upgrade() {
        here.offer(version("1.0.0"), version("2.0.0").replaces("1.0.0"));
        here.install("app", "1.0.0").annotate("app", "olm4j.io/on-failure: rollback");
        here.subscribe("app", "2.0.0").awaitWritten("app", "2.0.0");
    }

    private void failAndAwaitRollback() {
        setPhase("1.0.0", "Replacing", "BeingReplaced", "00:00");
        setPhase("2.0.0", "Failed", "InstallCheckFailed", "00:01");
        here.awaitGone(Kind.CSV, "app.v2.0.0");
        assertThat(here.run("app", "1.0.0").awaitCondition("app", "UpgradeHeld", "RolledBack"))
                .contains("app.v2.0.0", "it says so");
    }

    private void setPhase(String version, String phase, String reason, String time) {
        here.tenant.setStatus(
                Kind.CSV,
                "app.v" + version,
                object(
                        "phase",
                        phase,
                        "reason",
                        reason,
                        "message",
                        "it says so",
                        "lastTransitionTime",
                        "2026-01-01T" + time + ":00Z"));
    }

    private MadeUpBundle version(String version) {
        return bundle("app", version)
                .ships(crd("of" + version.charAt(0)))
                .ships(Kind.CONFIG_MAP, "settings", "data: {version: %s}", version);
    }
}
