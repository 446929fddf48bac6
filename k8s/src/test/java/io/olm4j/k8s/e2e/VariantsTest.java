package io.olm4j.k8s.e2e;

import static io.olm4j.k8s.e2e.support.Cluster.CLIENT;
import static io.olm4j.k8s.e2e.support.Cluster.REGISTRY;
import static io.olm4j.k8s.e2e.support.Cluster.assumeRealPods;
import static io.olm4j.k8s.e2e.support.Cluster.eventually;
import static io.olm4j.k8s.e2e.support.Cluster.existing;
import static io.olm4j.k8s.e2e.support.Cluster.kubectl;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.coordination.v1.Lease;
import io.olm4j.json.JsonTrees;
import io.olm4j.k8s.e2e.support.Cluster;
import io.olm4j.k8s.e2e.support.Dist;
import io.olm4j.k8s.e2e.support.Doctor;
import io.olm4j.k8s.e2e.support.Scrape;
import io.olm4j.k8s.e2e.support.Tenant;
import io.olm4j.testing.Command;
import io.olm4j.testing.Corpus;
import io.olm4j.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** This class has an empty cluster to itself, and installs olm4j there with {@code kubectl apply -k}. */
@Tag("long")
class VariantsTest {
    private static final Path DIST = Path.of(System.getenv("DIST"));
    private static final String NAMESPACE = "lifecycle";
    private static final String MIRROR = REGISTRY + "/mirror";
    private static final int PORT = 15443;

    @TempDir
    static Path folder;

    @BeforeAll
    static void install() throws IOException {
        assumeRealPods();
        Cluster.assumeMutatingPolicies();
        Command.run("cp", "-r", DIST.resolve("kustomize"), folder).successfulOutput();
        Dist.run("push", "REGISTRY=" + MIRROR).successfulOutput();
        Cluster.script(Map.of(), "push-sample", MIRROR + "/operatorhubio/catalog:latest", "1.0.0");
        // Both act on the label that the mesh's component sets: one as its injector, one as a hardened platform.
        for (String policy : List.of("sidecar", "arbitrary-user")) {
            Cluster.apply(Files.readString(Project.testcluster().resolveSibling("policies/" + policy + ".yaml"))
                    .replace("{" + policy + ": \"true\"}", "{istio-injection: enabled}"));
        }

        kubectl("apply", "-k", folder.resolve("kustomize/crds")).successfulOutput();
        kubectl("wait", "--for=condition=Established", "crd", "--all").successfulOutput();
        // The host's network is a remedy, so it comes to an installation that is already there.
        kubectl("apply", "-k", overlay(PORT, "mirror", "mirror-catalog", "service-mesh", "two-replicas", "namespace"))
                .successfulOutput();
        eventually(() -> kubectl("get", "packagemanifests").successfulOutput());
        applyAll(PORT);
    }

    static Stream<String> components() throws IOException {
        try (Stream<Path> all = Files.list(DIST.resolve("kustomize/components"))) {
            return all.map(path -> path.getFileName().toString()).sorted().toList().stream();
        }
    }

    @ParameterizedTest
    @MethodSource("components")
    void eachComponentWorksAlone(String component) throws IOException {
        assertThat(kubectl("kustomize", overlay(PORT, component)).successfulOutput())
                .isNotEqualTo(kubectl("kustomize", overlay(PORT)).successfulOutput())
                .doesNotContain("olm4j-settings");
    }

    @Test
    void theMirroredDefaultCatalogIsGlobalInTheOtherNamespace() {
        eventually(() -> assertThat(
                        kubectl("-n", "default", "get", "packagemanifests").output())
                .contains("greeter"));

        assertThat(CLIENT.namespaces().withName("olm").get()).isNull();
        assertThat(CLIENT.pods().inNamespace(NAMESPACE).list().getItems())
                .allMatch(pod -> Long.valueOf(54321)
                        .equals(pod.getSpec().getSecurityContext().getRunAsUser()))
                .flatExtracting(pod -> Stream.concat(
                                pod.getSpec().getInitContainers().stream(), pod.getSpec().getContainers().stream())
                        .toList())
                .anyMatch(container -> container.getName().equals("istio-proxy"))
                .filteredOn(container -> !container.getName().equals("istio-proxy"))
                .allSatisfy(container -> assertThat(container.getImage()).startsWith(MIRROR + "/"));
        eventually(() ->
                assertThat(Doctor.inPod(NAMESPACE).report().path("findings")).isEmpty());
    }

    @Test
    void packageServerRollsOutOnTheHostsNetworkAndMovesToAnotherPort() throws IOException {
        String before = awaitPackageServerOn(PORT).getMetadata().getUid();
        inNamespace("rollout", "restart", "deployment/packageserver");
        inNamespace("rollout", "status", "deployment/packageserver", "--timeout=240s");
        assertThat(awaitPackageServerOn(PORT).getMetadata().getUid()).isNotEqualTo(before);

        applyAll(PORT + 1);
        applyAll(PORT);
    }

    @Test
    void aSecondPackageServerWaitsForAnotherNodeInsteadOfColliding() {
        inNamespace("scale", "deployment/packageserver", "--replicas=2");
        try {
            eventually(() -> assertThat(
                            inNamespace("get", "pods", "-l", "app=packageserver", "-o", "jsonpath={..message}"))
                    .contains("didn't have free ports"));
        } finally {
            inNamespace("scale", "deployment/packageserver", "--replicas=1");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"olm-operator", "catalog-operator"})
    void aStandbyTakesOver(String controller) {
        inNamespace("rollout", "status", "deployment/" + controller, "--timeout=240s");
        List<String> replicas = pods(controller).stream()
                .map(pod -> pod.getMetadata().getName())
                .toList();
        assertThat(replicas).hasSize(2);
        String leader = replicas.stream()
                .filter(leaderOf(controller)::startsWith)
                .findFirst()
                .orElseThrow();

        inNamespace("delete", "pod", leader);

        eventually(() -> assertThat(leaderOf(controller)).startsWith(controller).doesNotStartWith(leader));
    }

    @Test
    void prometheusFindsEverySeriesThatTheAlertsUse() throws IOException {
        Path crds = Corpus.bundles().resolve("registry-v1/prometheus/0.56.3/manifests");
        try (Stream<Path> files = Files.list(crds)) {
            files.filter(file -> file.toString().matches(".*(podmonitors|prometheusrules).*"))
                    .forEach(file -> kubectl("apply", "-f", file).successfulOutput());
        }
        kubectl("wait", "--for=condition=Established", "crd", "--all").successfulOutput();
        applyAll(PORT, "prometheus");

        String port = inNamespace("get", "podmonitor/olm4j", "-o", "jsonpath={.spec.podMetricsEndpoints[0].port}");
        List<String> apps = List.of(inNamespace("get", "podmonitor/olm4j", "-o", "jsonpath={..values[*]}")
                .split(" "));
        List<String> series = Pattern.compile("[a-z][a-z0-9]*(_[a-z]+)+")
                .matcher(inNamespace("get", "prometheusrule/olm4j", "-o", "jsonpath={..expr}"))
                .results()
                .map(MatchResult::group)
                .toList();
        Cluster.apply("""
                apiVersion: operators.coreos.com/v1alpha1
                kind: Subscription
                metadata: {name: counted, namespace: operators}
                spec: {name: absent, source: operatorhubio-catalog, sourceNamespace: %s}
                """, NAMESPACE);
        try {
            eventually(() -> assertThat(apps.stream()
                            .flatMap(app -> pods(app).stream())
                            .map(pod -> scrape(pod, port))
                            .collect(joining("\n")))
                    .contains(series.stream().map(name -> "\n" + name).toList()));
        } finally {
            kubectl("-n", "operators", "delete", "subscription/counted").successfulOutput();
        }
    }

    private static void applyAll(int port, String... more) throws IOException {
        String[] components = Stream.of(
                        new String[] {"host-network", "service-mesh", "two-replicas", "mirror", "mirror-catalog"},
                        more,
                        new String[] {"namespace"})
                .flatMap(Stream::of)
                .toArray(String[]::new);
        kubectl("apply", "-k", overlay(port, components)).successfulOutput();
        awaitPackageServerOn(port);
    }

    private static Path overlay(int port, String... components) throws IOException {
        Path overlay = Files.createDirectories(folder.resolve("overlay"));
        Files.writeString(overlay.resolve("kustomization.yaml"), """
                resources: [../kustomize/base]
                configMapGenerator:
                  - name: olm4j-settings
                    behavior: merge
                    literals: [namespace=%s, "registry=%s", packageserverPort=%d]
                components: [%s]
                """.formatted(
                        NAMESPACE,
                        MIRROR,
                        port,
                        Stream.of(components)
                                .map(name -> "../kustomize/components/" + name)
                                .collect(joining(", "))));
        return overlay;
    }

    private static Pod awaitPackageServerOn(int port) {
        eventually(() -> {
            assertThat(pods("packageserver")).singleElement().satisfies(pod -> {
                assertThat(pod.getStatus().getPodIP())
                        .isNotNull()
                        .isEqualTo(pod.getStatus().getHostIP());
                assertThat(pod.getSpec()
                                .getContainers()
                                .getLast()
                                .getPorts()
                                .getFirst()
                                .getHostPort())
                        .isEqualTo(port);
                assertThat(pod.getStatus().getContainerStatuses())
                        .allMatch(status -> status.getReady() && status.getRestartCount() == 0);
            });
            assertThat(inNamespace("get", "csv/packageserver", "-o", "jsonpath={.status.phase}: {.status.message}"))
                    .startsWith("Succeeded");
            kubectl("get", "packagemanifests").successfulOutput();
        });
        return pods("packageserver").getFirst();
    }

    private static String scrape(Pod pod, String portName) {
        String endpoint = "jsonpath={.spec.podMetricsEndpoints[0]}";
        JsonNode wanted = JsonTrees.parse(inNamespace("get", "podmonitor/olm4j", "-o", endpoint));
        JsonNode credentials = wanted.at("/authorization/credentials");
        String token = inNamespace(
                "get",
                "secret",
                credentials.path("name").asText(),
                "-o",
                "go-template={{base64decode .data." + credentials.path("key").asText() + "}}");
        return Scrape.of(pod, portName, wanted.path("scheme").asText(), "/metrics", token);
    }

    private static String leaderOf(String controller) {
        return String.valueOf(
                existing(Lease.class, NAMESPACE, controller).getSpec().getHolderIdentity());
    }

    private static List<Pod> pods(String app) {
        return CLIENT.pods().inNamespace(NAMESPACE).withLabel("app", app).list().getItems();
    }

    private static String inNamespace(Object... arguments) {
        return new Tenant(NAMESPACE).kubectl(arguments);
    }
}
