package io.olm4j.olmoperator.csv;

import static io.olm4j.olmoperator.testing.Manifests.withSpec;
import static io.olm4j.olmoperator.testing.Tenant.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.olm4j.api.Kind;
import io.olm4j.naming.Meta;
import io.olm4j.olmoperator.testing.Tenant;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
class ReplacementTest {
    @Inject
    KubernetesClient client;

    private Tenant tenant;

    @BeforeEach
    void newTenant() {
        tenant = new Tenant(client).withGroup();
        tenant.install(tenant.csv("app.v1"));
    }

    @Test
    void aChainIsUpgradedInPlaceFromOldestToNewest() {
        String uid = Meta.of(tenant.get(Kind.DEPLOYMENT, "app")).uid();
        createSuccessor("app.v2", "app.v1");
        createSuccessor("app.v3", "app.v2");

        tenant.runUntilSucceeded("app.v3");

        tenant.awaitGone(Kind.CSV, tenant.key("app.v1"));
        tenant.awaitGone(Kind.CSV, tenant.key("app.v2"));
        assertThat(image()).endsWith("app.v3");
        assertThat(Meta.of(tenant.get(Kind.DEPLOYMENT, "app")).uid()).isEqualTo(uid);
    }

    @Test
    void anUpgradeThatHasFailedMakesWayForTheNext() {
        ObjectNode stalling = withSpec(tenant.csv("app.v2"), "replaces: app.v1");
        stalling.withObject("/spec/install/spec/deployments/0/spec").put("progressDeadlineSeconds", 1);
        tenant.api().create(Kind.CSV, stalling);
        tenant.awaitState("app.v2", "Failed/InstallCheckFailed");

        assertTheThirdReplacesBoth();
    }

    @Test
    void anUpgradeThatCannotBeginMakesWayForTheNext() {
        tenant.api().create(Kind.CSV, withSpec(tenant.csv("app.v2"), "{replaces: app.v1, minKubeVersion: 9.0.0}"));
        tenant.awaitState("app.v2", "Pending/RequirementsNotMet");

        assertTheThirdReplacesBoth();
    }

    @Test
    void takesOverAgainWhenItsSuccessorIsDeleted() {
        createSuccessor("app.v2", "app.v1");
        tenant.awaitState("app.v2", "Installing/InstallWaiting");
        tenant.awaitState("app.v1", "Replacing/BeingReplaced", "app.v2");

        tenant.api().delete(Kind.CSV, tenant.key("app.v2"));

        tenant.runUntilSucceeded("app.v1");
        eventually(() -> assertThat(image()).endsWith("app.v1"));
    }

    @Test
    void waitsWhileTheOldOneIsNotUpgradeable() {
        eventually(() -> tenant.patch(
                Kind.OPERATOR_CONDITION,
                "app.v1",
                "spec: {overrides: [{type: Upgradeable, status: 'False', reason: Busy, message: migrating}]}"));
        createSuccessor("app.v2", "app.v1");
        tenant.awaitState("app.v2", "Pending/OperatorConditionNotUpgradeable", "migrating");

        tenant.patch(Kind.OPERATOR_CONDITION, "app.v1", "spec: {overrides: null}");
        tenant.runUntilSucceeded("app.v2");
    }

    @Test
    void aCycleFailsTheNewcomerAndLeavesTheRunningOperator() {
        tenant.patch(Kind.CSV, "app.v1", "spec: {replaces: app.v2}");
        createSuccessor("app.v2", "app.v1");
        tenant.awaitState("app.v2", "Failed/ReplacementCycle");
        tenant.awaitState("app.v1", "Succeeded/InstallSucceeded");

        tenant.patch(Kind.CSV, "app.v1", "spec: {replaces: null}");
        tenant.runUntilSucceeded("app.v2");
    }

    @Test
    void aRivalFailsOnceAndInstallsWhenTheOwnerHasGone() {
        tenant.api().create(Kind.CSV, tenant.csv("app.rival"));
        tenant.awaitState("app.rival", "Failed/OwnerConflict", "Deployment app", "app.v1");

        tenant.api().delete(Kind.CSV, tenant.key("app.v1"));
        tenant.runUntilSucceeded("app.rival");
        assertThat(tenant.history("app.rival")).containsOnlyOnce("Failed/OwnerConflict");
    }

    private void assertTheThirdReplacesBoth() {
        createSuccessor("app.v3", "app.v2");
        tenant.runUntilSucceeded("app.v3");
        tenant.awaitGone(Kind.CSV, tenant.key("app.v1"));
        tenant.awaitGone(Kind.CSV, tenant.key("app.v2"));
        assertThat(image()).endsWith("app.v3");
    }

    private void createSuccessor(String name, String replaces) {
        tenant.api().create(Kind.CSV, withSpec(tenant.csv(name), "replaces: " + replaces));
    }

    private String image() {
        return tenant.get(Kind.DEPLOYMENT, "app")
                .at("/spec/template/spec/containers/0/image")
                .asText();
    }
}
