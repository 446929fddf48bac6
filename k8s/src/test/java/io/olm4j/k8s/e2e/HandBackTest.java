package io.olm4j.k8s.e2e;

import static io.olm4j.k8s.e2e.support.Cluster.eventually;
import static io.olm4j.k8s.e2e.support.IdleOperators.release;
import static org.assertj.core.api.Assertions.assertThat;

import io.olm4j.k8s.e2e.support.Administrator;
import io.olm4j.k8s.e2e.support.Cluster;
import io.olm4j.k8s.e2e.support.Dist;
import io.olm4j.k8s.e2e.support.IdleOriginal;
import io.olm4j.k8s.e2e.support.Records;
import io.olm4j.k8s.e2e.support.Site;
import io.olm4j.k8s.e2e.support.Tenant;
import io.olm4j.testing.MadeUpBundle;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;

/** olm4j's half of a migration in both directions. {@link MigrationTest} adds the real original, where there is one. */
@Isolated
class HandBackTest {
    private static final String SETTINGS = "{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {%s}}";

    @Test
    void operatorsAndTheirUsersValuesOutlastAHandBackAndATakeover(@TempDir Path folder, @TempDir Path image)
            throws IOException {
        Cluster.assumeRealPods();
        try (Site site = new Site(folder)) {
            Administrator admin = site.admin();
            Tenant tenant = site.tenant();
            installPinnedAndWaitingOperators(site);
            String pods = operatorPods(tenant);

            String said;
            try {
                handBack(site);
                IdleOriginal.install(image);
                markDeploymentsAsTheOriginals(tenant);
                assertThat(Dist.run("undeploy").output()).contains("has the original OLM, not olm4j");
            } finally {
                said = Dist.run("deploy").successfulOutput();
            }

            assertThat(said).contains("What becomes stricter", "Stopping the original OLM's controllers");
            assertThat(IdleOriginal.pods()).isEmpty();
            Records.awaitFor(tenant.operators());
            admin.awaitCondition("pinned", "UpgradeHeld", "VersionPinned");
            admin.awaitCascadeArmed("pinned");
            eventually(() -> assertThat(tenant.get("deployment/pinned", "{.metadata.labels}"))
                    .contains("olm4j.io/accepted-spec-hash"));
            assertThat(operatorPods(tenant)).isEqualTo(pods);

            admin.approve(admin.awaitWaitingPlan("waiting.v1.1.0"));
            tenant.awaitSucceeded("waiting", "1.1.0");
            assertThat(tenant.get("configmap/settings", "{.data.mode} {.data.added}"))
                    .isEqualTo("mine new");
        }
    }

    private static void installPinnedAndWaitingOperators(Site site) {
        MadeUpBundle next = release("waiting", "1.1.0").replaces("1.0.0");
        site.publish(
                release("pinned", "1.0.0"),
                release("pinned", "1.1.0").replaces("1.0.0"),
                release("waiting", "1.0.0").ships(SETTINGS.formatted("mode: shipped")),
                next.ships(SETTINGS.formatted("mode: shipped, added: new")));
        site.subscribe("pinned", "olm4j.io/version: 1.0.0, olm4j.io/uninstall: cascade");
        site.subscribe("waiting", "olm4j.io/version: 1.0.0");
        site.tenant().awaitSucceeded("pinned", "1.0.0");
        site.tenant().awaitSucceeded("waiting", "1.0.0");
        site.tenant().patch("configmap/settings", "{\"data\": {\"mode\": \"mine\"}}");
        site.admin().subscribe(site.catalog(), "waiting", "Manual", "");
        site.admin().awaitWaitingPlan("waiting.v1.1.0");
        site.admin().awaitCascadeArmed("pinned");
    }

    private static void handBack(Site site) {
        Tenant tenant = site.tenant();
        // It refuses while a plan of an earlier test is still being deleted.
        eventually(() -> assertThat(Dist.run("hand-back").output()).doesNotContain("part-way through"));
        Dist.run("hand-back").successfulOutput();

        assertThat(tenant.get("subscription/pinned", "{.spec.installPlanApproval}"))
                .isEqualTo("Manual");
        assertThat(tenant.get("subscriptions,csv", "{..finalizers}")).isEmpty();
        assertThat(tenant.get("subscriptions,catalogsources", "{..conditions}")).isEmpty();
        assertThat(tenant.get("installplans", "{.items[*].status.phase}")).doesNotContain("RequiresApproval");
        assertThat(tenant.get("releases.olm4j.io,serviceaccounts,configmaps", "{..kind}"))
                .doesNotContain("Release");
    }

    /** The original hashes a Deployment's spec in a way of its own. */
    private static void markDeploymentsAsTheOriginals(Tenant tenant) {
        tenant.kubectl("label", "deployments", "--all", "--overwrite", "olm.deployment-spec-hash=5d8f7b9c44");
    }

    private static String operatorPods(Tenant tenant) {
        String uids = tenant.runningPods("app in (pinned,waiting)");
        assertThat(uids.split(" ", -1)).hasSize(2);
        return uids;
    }
}
