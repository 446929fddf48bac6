package io.olm4j.k8s.e2e;

import static io.olm4j.k8s.e2e.support.Cluster.CLIENT;
import static io.olm4j.k8s.e2e.support.Cluster.eventually;
import static io.olm4j.k8s.e2e.support.Cluster.kubectl;
import static io.olm4j.k8s.e2e.support.IdleOperators.release;
import static org.assertj.core.api.Assertions.assertThat;

import io.olm4j.k8s.e2e.support.Administrator;
import io.olm4j.k8s.e2e.support.Cluster;
import io.olm4j.k8s.e2e.support.Dist;
import io.olm4j.k8s.e2e.support.IdleOperators;
import io.olm4j.k8s.e2e.support.Tenant;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;

/** Removes olm4j from under running operators, and deploys it again for the classes that follow. */
@Isolated
class UndeployTest {

    @Test
    void operatorsKeepRunningNamespacesCanGoAndALaterDeployTakesOver(@TempDir Path folder) {
        Cluster.assumeRealPods();
        try (Administrator staying = new Administrator();
                Administrator leaving = new Administrator()) {
            Tenant tenant = staying.tenant();
            IdleOperators.pushCatalog(
                    folder,
                    tenant.image("catalog"),
                    release("etcd", "1.0.0"),
                    release("etcd", "1.1.0").replaces("1.0.0"),
                    release("cache", "1.0.0"));
            for (Administrator admin : List.of(staying, leaving)) {
                Administrator.addCatalog(admin.namespace(), "own", tenant.image("catalog"), 0);
                admin.addGroup("group")
                        .subscribe(
                                admin.namespace() + "/own",
                                "etcd",
                                "Automatic",
                                "olm4j.io/version: 1.0.0, olm4j.io/uninstall: cascade");
            }
            staying.subscribe(staying.namespace() + "/own", "cache", "Manual", "");
            staying.approve(staying.awaitWaitingPlan("cache.v1.0.0"));
            for (Administrator admin : List.of(staying, leaving)) {
                admin.tenant().awaitSucceeded("etcd", "1.0.0");
                admin.awaitCascadeArmed("etcd");
            }
            tenant.awaitSucceeded("cache", "1.0.0");
            String pods = tenant.runningPods("app in (etcd,cache)");

            try {
                run("undeploy");
                run("undeploy");
                assertNothingIsLeftThatBlocks(leaving);
                makeItLookInherited(staying);
            } finally {
                run("deploy");
            }

            staying.awaitEvent("ApprovalScopeKept", "mixes Manual and Automatic");
            staying.awaitWaitingPlan("etcd.v1.1.0");
            staying.awaitCascadeArmed("etcd");
            assertThat(pods.split(" ", -1)).hasSize(2);
            assertThat(tenant.runningPods("app in (etcd,cache)")).isEqualTo(pods);
            eventually(() -> assertThat(tenant.names("packagemanifests")).contains("etcd"));
        }
    }

    private static void assertNothingIsLeftThatBlocks(Administrator leaving) {
        assertThat(kubectl("get", "csv,subscriptions", "-A", "-o", "jsonpath={..finalizers}")
                        .successfulOutput())
                .isEmpty();
        assertThat(kubectl("get", "apiservices,clusterroles,clusterrolebindings", "-o", "name")
                        .successfulOutput())
                .doesNotContain("v1.packages.operators.coreos.com", "packageserver", "catalog-operator");
        eventually(() -> assertThat(new Tenant("olm").names("deployments")).isEmpty());
        leaving.close();
        eventually(() -> assertThat(
                        CLIENT.namespaces().withName(leaving.namespace()).get())
                .isNull());
    }

    /** The original OLM writes no Ready condition. And an upgrade is due that only a frozen namespace holds back. */
    private static void makeItLookInherited(Administrator admin) {
        for (String name : List.of("etcd", "cache")) {
            admin.tenant()
                    .kubectl(
                            "patch",
                            "subscription",
                            name,
                            "--subresource=status",
                            "--type=merge",
                            "-p",
                            "{\"status\":{\"conditions\":null}}");
        }
        admin.annotate("etcd", "olm4j.io/version-");
    }

    private static void run(String script) {
        Dist.run(script).successfulOutput();
    }
}
