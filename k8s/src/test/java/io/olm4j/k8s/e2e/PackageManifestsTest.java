package io.olm4j.k8s.e2e;

import static io.olm4j.k8s.e2e.support.Cluster.CLIENT;
import static io.olm4j.k8s.e2e.support.Cluster.assumeRealPods;
import static io.olm4j.k8s.e2e.support.Cluster.eventually;
import static io.olm4j.k8s.e2e.support.Cluster.kubectl;
import static io.olm4j.k8s.e2e.support.Cluster.script;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import io.fabric8.kubernetes.client.readiness.Readiness;
import io.olm4j.k8s.e2e.support.Tenant;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** packageserver as people use it: through the API server, as an administrator and with only {@code view}. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class PackageManifestsTest {

    private static final String ADMINISTRATOR = "--as=";
    private static final String VIEWER = "--as=viewer";
    private static final String HEAD = "{.status.channels[0].currentCSV}";

    private static Tenant tenant;

    @BeforeAll
    static void addCatalog() {
        tenant = Tenant.restricted();
        publish("1.0.0");
        tenant.addExtractedCatalog(tenant.image("catalog"));
        tenant.kubectl("create", "rolebinding", "viewer", "--clusterrole=view", "--user=viewer");
        eventually(() ->
                assertThat(tenant.kubectl(VIEWER, "get", "packagemanifests")).contains("Test Catalog"));
    }

    @AfterAll
    static void removeCatalog() {
        tenant.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {ADMINISTRATOR, VIEWER})
    @Order(1)
    void kubectlFindsListsDescribesAndExplains(String user) {
        assertThat(tenant.kubectl(user, "api-resources", "--verbs=get,list,watch"))
                .containsPattern("packagemanifests +packages.operators.coreos.com/v1 +true +PackageManifest");
        assertThat(tenant.kubectl(user, "get", "packagemanifests", "-l", "catalog=catalog", "--chunk-size=1"))
                .matches("NAME +CATALOG +AGE\ngreeter +Test Catalog +\\w+");
        assertThat(tenant.kubectl(user, "get", "packagemanifests", "-l", "catalog=absent"))
                .startsWith("No resources found");
        assertThat(tenant.kubectl(user, "describe", "packagemanifest", "greeter"))
                .containsPattern("Current CSV: +greeter.v1.0.0");
        eventually(() -> assertThat(tenant.kubectl(user, "explain", "packagemanifest.status.channels"))
                .contains("currentCSVDesc"));
    }

    @Test
    @Order(2)
    void theViewerSeesNoOtherNamespace() {
        assertThat(kubectl(VIEWER, "get", "packagemanifests", "-n", "default").output())
                .contains("Forbidden");
        assertThat(kubectl(VIEWER, "get", "packagemanifests", "-A").output()).contains("Forbidden");
    }

    @Test
    @Order(3)
    void aWatchShowsANewVersionToBoth(@TempDir Path folder) throws Exception {
        List<Path> outputs = List.of(folder.resolve("administrator"), folder.resolve("viewer"));
        List<Process> watches = List.of(watch(ADMINISTRATOR, outputs.getFirst()), watch(VIEWER, outputs.getLast()));
        try {
            awaitLines(outputs, "greeter.v1.0.0");
            publish("1.0.0", "1.1.0");
            awaitLines(outputs, "greeter.v1.0.0", "greeter.v1.1.0");
        } finally {
            watches.forEach(Process::destroy);
        }
    }

    @Test
    @Order(4)
    void anInformerOutlivesBothReplicas() throws Exception {
        assumeRealPods();
        try (SharedIndexInformer<GenericKubernetesResource> informer = CLIENT.genericKubernetesResources(
                        "packages.operators.coreos.com/v1", "PackageManifest")
                .inNamespace(tenant.namespace())
                .withLabel("catalog", "catalog")
                .runnableInformer(0)) {
            informer.start().toCompletableFuture().get(2, TimeUnit.MINUTES);

            for (Pod replica : replicas()) {
                kubectl("-n", "olm", "delete", "pod", replica.getMetadata().getName())
                        .successfulOutput();
                eventually(() -> assertThat(replicas()).hasSize(2).allMatch(Readiness::isPodReady));
            }
            publish("1.0.0", "1.1.0", "2.0.0");

            eventually(() -> assertThat(informer.getStore().list())
                    .extracting(manifest -> manifest.<String>get("status", "channels", 0, "currentCSV"))
                    .containsExactly("greeter.v2.0.0"));
        }
    }

    private static void publish(String... versions) {
        script(
                Map.of(),
                "push-sample",
                Stream.concat(Stream.of(tenant.image("catalog")), Stream.of(versions))
                        .toArray());
    }

    private static List<Pod> replicas() {
        return CLIENT.pods()
                .inNamespace("olm")
                .withLabel("app", "packageserver")
                .list()
                .getItems();
    }

    private static Process watch(String user, Path output) throws Exception {
        return new ProcessBuilder(
                        "kubectl",
                        user,
                        "-n",
                        tenant.namespace(),
                        "get",
                        "packagemanifests",
                        "-l",
                        "catalog=catalog",
                        "-w",
                        "-o",
                        "jsonpath=" + HEAD + "{'\\n'}")
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
    }

    private static void awaitLines(List<Path> outputs, String... lines) {
        outputs.forEach(output ->
                eventually(() -> assertThat(Files.readAllLines(output)).containsExactly(lines)));
    }
}
