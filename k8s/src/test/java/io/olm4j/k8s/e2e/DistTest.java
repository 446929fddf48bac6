package io.olm4j.k8s.e2e;

import static io.olm4j.k8s.e2e.support.Cluster.assumeRealPods;
import static io.olm4j.k8s.e2e.support.Cluster.eventually;
import static io.olm4j.k8s.e2e.support.Cluster.kubectl;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.olm4j.document.Document;
import io.olm4j.document.Documents;
import io.olm4j.json.JsonTrees;
import io.olm4j.k8s.e2e.support.Dist;
import io.olm4j.k8s.e2e.support.Tenant;
import io.olm4j.testing.Command;
import io.olm4j.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** What ships, without installing it. */
@Execution(ExecutionMode.CONCURRENT)
class DistTest {
    @Test
    void theChartHasTheObjectsOfTheManifests() throws IOException {
        Set<String> manifests =
                objects(Files.readString(Dist.FOLDER.resolve("olm.yaml"))).keySet();

        assertThat(chart("--no-hooks").keySet())
                .containsExactlyInAnyOrderElementsOf(
                        Stream.concat(manifests.stream(), Stream.of("PodDisruptionBudget/packageserver"))
                                .filter(name -> !Set.of("Namespace/olm", "NetworkPolicy/default-deny-all-traffic")
                                        .contains(name))
                                .toList());
    }

    @Test
    void everyVariantOfTheChartStaysInItsNamespace() {
        Map<String, JsonNode> all = chart(
                "--set",
                "prometheus.enabled=true,serviceMesh.enabled=true,olmOperator.replicas=2,hostNetwork.enabled=true,hostNetwork.port=15443");

        assertThat(all)
                .containsKeys(
                        "PodMonitor/olm4j",
                        "NetworkPolicy/mesh-proxies",
                        "PodDisruptionBudget/olm-operator",
                        "Job/olm4j-retire");
        assertThat(all.values())
                .allSatisfy(object -> assertThat(object.toString())
                        .doesNotContain("\"olm\"", "=olm\"")
                        .doesNotContainPattern("\\b5443"));
    }

    @Test
    void theChartRefusesAMisspeltValueAndAMissingRegistry() {
        assertThat(Dist.helm(
                                "template",
                                Dist.CHART,
                                "--kube-version=1.30.0",
                                "--set",
                                "registry=a.test,defaultCatalog.enable=false")
                        .output())
                .contains("schema", "enable");
        assertThat(Dist.helm("template", Dist.CHART, "--kube-version=1.30.0").output())
                .contains("set registry");
    }

    @Test
    void dockerHubGetsNoNestedRepository() {
        assertThat(chart("--set", "registry=docker.io/me")
                        .get("Deployment/catalog-operator")
                        .toString())
                .contains("docker.io/me/olm4j-catalog-operator:", "docker.io/me/olm4j-registry:");
    }

    @Test
    void anOverlaysImagesReachTheRegistryImage(@TempDir Path folder) throws IOException {
        Command.run("cp", "-r", Dist.FOLDER.resolve("kustomize/base"), folder).successfulOutput();
        Path overlay = Files.createDirectory(folder.resolve("overlay"));
        Files.writeString(
                overlay.resolve("kustomization.yaml"),
                "resources: [../base]\nimages: [{name: olm4j/registry, newName: a.test/b, newTag: c}]");

        assertThat(kubectl("kustomize", overlay).successfulOutput())
                .contains("value: a.test/b:c")
                .doesNotContain("olm4j/registry");
    }

    @Test
    void anImageHoldsTheLicencesOfWhatIsInIt() {
        assumeRealPods();
        Tenant olm = new Tenant("olm");
        JsonNode sbom =
                JsonTrees.parse(olm.kubectl("exec", "deployment/olm-operator", "--", "cat", "/licenses/sbom.cdx.json"));

        assertThat(sbom.path("components").findValuesAsText("name"))
                .contains("busybox-static", "libc6", "quarkus-core");
        assertThat(olm.kubectl("exec", "deployment/olm-operator", "--", "ls", "-R", "/licenses"))
                .contains("NOTICE", "/licenses/libc6", "GPL-2", "LGPL-2.1", "EPL-2.0");
        assertThat(olm.get("deployment/olm-operator", "{.spec.template.spec}")).contains("kubernetes.io/arch");
    }

    /** It is started from a network of its own, which leads nowhere. */
    @Test
    void theTestClusterSpawnsADaemonInItsOwnNetwork() throws IOException {
        assumeRealPods();
        String inside = Files.readSymbolicLink(Path.of("/proc/self/ns/net")).toString();

        Command.run("unshare", "--net", Project.testcluster(), "spawn", "where", "readlink", "/proc/self/ns/net")
                .successfulOutput();

        eventually(() -> assertThat(Path.of(System.getenv("TESTCLUSTER_DIR"), "logs/where.log"))
                .hasContent(inside));
    }

    private static Map<String, JsonNode> chart(String... flags) {
        return objects(Dist.helm(Stream.concat(
                                Stream.of(
                                        "template",
                                        Dist.CHART,
                                        "-n",
                                        "elsewhere",
                                        "--kube-version=1.30.0",
                                        "--set",
                                        "registry=a.test"),
                                Stream.of(flags))
                        .toArray())
                .successfulOutput());
    }

    private static Map<String, JsonNode> objects(String yaml) {
        return Documents.read(yaml, "manifests").stream()
                .map(Document::content)
                .collect(Collectors.toMap(
                        object -> object.path("kind").asText() + "/"
                                + object.at("/metadata/name").asText(),
                        object -> object));
    }
}
