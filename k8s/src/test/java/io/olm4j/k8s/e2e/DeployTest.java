package io.olm4j.k8s.e2e;

import static io.olm4j.k8s.e2e.support.Cluster.CLIENT;
import static io.olm4j.k8s.e2e.support.Cluster.assumeRealPods;
import static io.olm4j.k8s.e2e.support.Cluster.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.olm4j.k8s.e2e.support.Dist;
import io.olm4j.k8s.e2e.support.PackageServer;
import io.olm4j.k8s.e2e.support.Tenant;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** This class has an empty cluster to itself, and installs olm4j there outside the namespace {@code olm}. */
@Tag("long")
class DeployTest {
    private static final Tenant HOME = new Tenant("lifecycle");
    private static final String CATALOG = "catalogsource/operatorhubio-catalog";
    private static final String PACKAGESERVER_FLAGS =
            "/spec/install/spec/deployments/0/spec/template/spec/containers/0/args/-";

    @Test
    void findsItsNamespaceAndKeepsTheAdministratorsChanges() {
        assumeRealPods();
        Dist.run("deploy", "OLM_NAMESPACE=lifecycle", "DEFAULT_CATALOG=").successfulOutput();
        assertThat(Dist.run("deploy", "OLM_NAMESPACE=olm").output()).contains("runs in the namespace lifecycle");
        HOME.kubectl("patch", "deployment/catalog-operator", "--type=json", "-p", """
            [{op: add, path: /spec/template/spec/containers/0/args/-, value: --bundle-pull=node},
             {op: add, path: /spec/template/spec/containers/0/env/-, value: {name: no_proxy, value: "a.test, *"}}]""");
        HOME.kubectl(
                "patch",
                "csv/packageserver",
                "--type=json",
                "-p",
                "[{op: add, path: " + PACKAGESERVER_FLAGS + ", value: --interval=1h}]");
        HOME.kubectl("label", "namespace/operators", "--overwrite", "pod-security.kubernetes.io/enforce=privileged");
        HOME.kubectl("delete", "networkpolicy/default-deny-all-traffic");
        HOME.patch(CATALOG, "{\"spec\": {\"image\": \"mine.test/catalog:1\"}}");

        Dist.run("deploy", "FLAT=1", "DEFAULT_CATALOG=").successfulOutput();

        assertThat(CLIENT.namespaces().withName("olm").get()).isNull();
        assertThat(HOME.get("deployment/catalog-operator", "{.spec.template.spec}"))
                .contains("--bundle-pull=node", "a.test, *", "/olm4j-catalog-operator:", "/olm4j-registry:");
        assertThat(HOME.get("deployment/packageserver", "{.spec.template.spec}"))
                .contains("--interval=1h", "/olm4j-packageserver:");
        assertThat(HOME.get("namespace/operators", "{.metadata.labels}")).contains("privileged");
        assertThat(HOME.names("networkpolicies")).contains("packageserver").doesNotContain("default-deny-all-traffic");
        assertThat(HOME.get(CATALOG, "{.spec.image}")).isEqualTo("mine.test/catalog:1");
        assertAPackageServerWithoutPodsIsWithdrawn();

        Dist.run("undeploy").successfulOutput();
        Dist.run("undeploy").successfulOutput();

        eventually(() ->
                assertThat(HOME.kubectl("get", "deployments,csv", "-o", "name")).isEmpty());
        assertThat(HOME.names("clusterroles")).noneMatch(name -> name.contains("catalog-operator"));
    }

    private static void assertAPackageServerWithoutPodsIsWithdrawn() {
        HOME.kubectl("scale", "deployment/packageserver", "--replicas=0");
        PackageServer.assertDiscoveryRecovers();

        HOME.kubectl("scale", "deployment/packageserver", "--replicas=1");
        Dist.awaitReady(HOME.namespace());
    }
}
