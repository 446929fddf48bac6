package io.olm4j.k8s.e2e;

import static io.olm4j.k8s.e2e.support.Cluster.REGISTRY;
import static io.olm4j.k8s.e2e.support.Cluster.assumeRealPods;
import static io.olm4j.k8s.e2e.support.Cluster.eventually;
import static io.olm4j.k8s.e2e.support.Cluster.kubectl;
import static org.assertj.core.api.Assertions.assertThat;

import io.olm4j.k8s.e2e.support.Administrator;
import io.olm4j.k8s.e2e.support.Cluster;
import io.olm4j.k8s.e2e.support.Dist;
import io.olm4j.k8s.e2e.support.PackageServer;
import io.olm4j.k8s.e2e.support.Tenant;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** This class has an empty cluster to itself, and installs olm4j there with Helm. */
class HelmTest {
    private static final String HOME = "platform";
    private static final Path PKI = Path.of(System.getenv("TESTCLUSTER_DIR"), "pki");
    private static final String CRD = "crd/installpolicies.olm4j.io";
    private static final String FIELDS = "{.spec.versions[0].schema.openAPIV3Schema.properties.spec.properties}";

    @Test
    void installsUpgradesAndUninstalls(@TempDir Path folder) throws IOException {
        assumeRealPods();
        String signed = Dist.startRegistry(
                5002,
                "REGISTRY_HTTP_TLS_CERTIFICATE=" + PKI.resolve("apiserver.crt"),
                "REGISTRY_HTTP_TLS_KEY=" + PKI.resolve("apiserver.key"));
        Cluster.script(Map.of("BUNDLE_HOST", signed), "push-sample", REGISTRY + "/community:1", "1.0.0");
        Dist.run("push", "FLAT=1").successfulOutput();
        // Nothing may need this proxy, whose name does not exist.
        Path values = Files.writeString(folder.resolve("values.yaml"), """
            registry: %1$s
            flatRepositories: true
            defaultCatalog: {image: "%1$s/community:1"}
            catalogOperator: {replicas: 2, flags: [--bundle-pull=direct]}
            proxy: {https: proxy.invalid, noProxy: "*.corp.test, [::1],10.244.0.0/24"}
            tolerations: [{key: platform, operator: Exists}]
            """.formatted(REGISTRY));

        Dist.helm(
                        "install",
                        "olm4j",
                        Dist.CHART,
                        "-n",
                        HOME,
                        "--create-namespace",
                        "-f",
                        values,
                        "--set-file",
                        "extraCAs=" + PKI.resolve("ca.crt"))
                .successfulOutput();

        Dist.awaitReady(HOME);
        Administrator admin = new Administrator();
        admin.tenant().addGroupForAllNamespaces();
        admin.subscribe(HOME + "/operatorhubio-catalog", "greeter", "Automatic", "olm4j.io/uninstall: cascade");
        admin.tenant().awaitSucceeded("greeter", "1.0.0");
        assertThat(admin.tenant().names("packagemanifests")).contains("greeter");
        String pod = admin.tenant().get("pods", "{.items[*].metadata.uid}");
        assertNoSecondOneStarts();
        assertAnUpgradeUpdatesTheCrds();

        Dist.helm("uninstall", "olm4j", "-n", HOME, "--wait").successfulOutput();

        eventually(() -> assertThat(
                        new Tenant(HOME).kubectl("get", "deployments,csv,pods", "-l", "!olm.copiedFrom", "-o", "name"))
                .isEmpty());
        assertThat(kubectl("get", "apiservices,clusterroles,validatingadmissionpolicies", "-o", "name")
                        .successfulOutput())
                .doesNotContain(
                        PackageServer.API_SERVICE, "packageserver", "olm4j-apply-crds", "subscriptions.olm4j.io");
        assertThat(kubectl("get", "csv,subscriptions", "-A", "-o", "jsonpath={..finalizers}")
                        .successfulOutput())
                .isEmpty();
        assertThat(admin.tenant().get("pods", "{.items[*].metadata.uid}")).isEqualTo(pod);
        assertThat(new Tenant("operators").names("operatorgroups")).containsExactly("global-operators");
    }

    private static void assertNoSecondOneStarts() {
        assertThat(Dist.helm("install", "second", Dist.CHART, "-n", "default", "--set", "registry=" + REGISTRY)
                        .output())
                .contains("already runs in the namespace " + HOME);
        for (String script : List.of("deploy", "undeploy")) {
            assertThat(Dist.run(script).output()).contains("belongs to the Helm release olm4j");
        }
    }

    private static void assertAnUpgradeUpdatesTheCrds() {
        Tenant home = new Tenant(HOME);
        home.kubectl(
                "patch",
                CRD,
                "--type=json",
                "-p",
                "[{op: remove, path: /spec/versions/0/schema/openAPIV3Schema/properties/spec/properties/minimumAge}]");
        home.kubectl("label", "namespace/operators", "--overwrite", "pod-security.kubernetes.io/enforce=privileged");

        Dist.helm(
                        "upgrade",
                        "olm4j",
                        Dist.CHART,
                        "-n",
                        HOME,
                        "--reuse-values",
                        "--set",
                        "hostNetwork.enabled=true,hostNetwork.port=15443,proxy.noProxy=*")
                .successfulOutput();

        assertThat(home.get(CRD, FIELDS)).contains("minimumAge");
        assertThat(home.get("namespace/operators", "{.metadata.labels}")).contains("privileged");
        eventually(() -> assertThat(home.get("deployment/packageserver", "{..hostNetwork} {..containerPort}"))
                .isEqualTo("true 15443"));
        Dist.awaitReady(HOME);
    }
}
