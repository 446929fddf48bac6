package io.olm4j.k8s.e2e;

import static io.olm4j.k8s.e2e.support.Cluster.eventually;
import static io.olm4j.k8s.e2e.support.Cluster.kubectl;
import static io.olm4j.k8s.e2e.support.IdleOperators.release;
import static org.assertj.core.api.Assertions.assertThat;

import io.olm4j.api.installplan.InstallPlan;
import io.olm4j.k8s.e2e.support.Administrator;
import io.olm4j.k8s.e2e.support.Cluster;
import io.olm4j.k8s.e2e.support.Cosign;
import io.olm4j.k8s.e2e.support.IdleOperators;
import io.olm4j.k8s.e2e.support.Site;
import io.olm4j.k8s.e2e.support.Tenant;
import io.olm4j.testing.MadeUpBundle;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;

/** Repair and rollback by a catalog-operator that has never read the catalog, and has no bundle on its disk. */
@Isolated
class CatalogOutageTest {
    private static final String SETTINGS = "{apiVersion: v1, kind: ConfigMap, metadata: {name: %s}, data: {a: b}}";
    private static final List<String> REPAIRED = List.of("inline", "pulled");

    @Test
    void repairAndRollbackGoOn(@TempDir Path folder) {
        Cluster.assumeRealPods();
        try (Site site = new Site(folder)) {
            Administrator admin = site.admin();
            Tenant tenant = site.tenant();
            InstallPlan failing = installAndAwaitAnUpgrade(site);

            admin.takeCatalogDown("main", 0);
            kubectl("delete", "pods", "-n", "olm", "--selector=app=catalog-operator")
                    .successfulOutput();
            admin.awaitCondition("inline", "ResolutionFailed", "ErrorPreventedResolution", "Waiting for CatalogSource");

            admin.approve(failing);
            for (String name : REPAIRED) {
                String csv = "csv/" + name + ".v1.0.0";
                String uid = tenant.get(csv, "{.metadata.uid}");
                tenant.kubectl("delete", csv);
                eventually(() -> assertThat(tenant.get(csv, "{.metadata.uid}")).isNotEqualTo(uid));
            }
            admin.awaitEvent("RollingBack", "goes back to shaky.v1.0.0");
            tenant.awaitOnly("shaky", "1.0.0");
            for (String name : REPAIRED) {
                tenant.awaitOnly(name, "1.0.0");
                tenant.kubectl("delete", "configmap", name);
            }
            eventually(() -> assertThat(tenant.names("configmaps")).containsAll(REPAIRED));
        }
    }

    private static InstallPlan installAndAwaitAnUpgrade(Site site) {
        MadeUpBundle pulled = release("pulled", "1.0.0").ships(SETTINGS.formatted("pulled"));
        site.publish(
                release("inline", "1.0.0").ships(SETTINGS.formatted("inline")),
                pulled.pulledFrom(Cosign.pinned(IdleOperators.pushBundle(pulled, site.scratch()))),
                release("shaky", "1.0.0"),
                release("shaky", "2.0.0").replaces("1.0.0").withMissingImage());
        REPAIRED.forEach(name -> site.subscribe(name, ""));
        site.subscribe("shaky", "olm4j.io/version: 1.0.0");
        List.of("inline", "pulled", "shaky").forEach(name -> site.tenant().awaitSucceeded(name, "1.0.0"));
        site.admin().subscribe(site.catalog(), "shaky", "Manual", "olm4j.io/on-failure: rollback");
        InstallPlan upgrade = site.admin().awaitWaitingPlan("shaky.v2.0.0");
        eventually(() -> assertThat(site.tenant().names("secrets"))
                .as("the bundles that have no image")
                .hasSize(2));
        return upgrade;
    }
}
