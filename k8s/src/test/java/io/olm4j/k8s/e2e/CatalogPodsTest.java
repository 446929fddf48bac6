package io.olm4j.k8s.e2e;

import static io.olm4j.k8s.e2e.support.Catalogs.addCatalog;
import static io.olm4j.k8s.e2e.support.Catalogs.addCorpus;
import static io.olm4j.k8s.e2e.support.Catalogs.serveFromOwnPod;
import static io.olm4j.k8s.e2e.support.Catalogs.withLittleCpu;
import static io.olm4j.k8s.e2e.support.Cluster.CLIENT;
import static io.olm4j.k8s.e2e.support.Cluster.REGISTRY;
import static io.olm4j.k8s.e2e.support.Cluster.assumeRealPods;
import static io.olm4j.k8s.e2e.support.Cluster.eventually;
import static io.olm4j.k8s.e2e.support.Cluster.kubectl;
import static io.olm4j.k8s.e2e.support.Cluster.script;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.fabric8.kubernetes.api.model.Pod;
import io.olm4j.k8s.e2e.support.Deadline;
import io.olm4j.k8s.e2e.support.Doctor;
import io.olm4j.k8s.e2e.support.Tenant;
import io.olm4j.testing.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** Catalogs where pods have a hard life: with a sidecar, a strange user, nowhere to write, or little CPU. */
@Tag("long")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class CatalogPodsTest {
    private static final String BUNDLE = REGISTRY + "/olm4j/greeter-bundle:1.0.0";

    /** Its server loads while the other tests run, for longer than the 150 seconds that the original OLM allows. */
    private static Tenant slow;

    @BeforeAll
    static void startASlowServer(@TempDir Path image) throws IOException {
        assumeRealPods();
        slow = withLittleCpu();
        script(Map.of(), "push-sample", slow.image("unused"), "1.0.0");
        Path catalog = Files.createDirectories(image.resolve("configs")).resolve("catalog.json");
        Command.run(Path.of(System.getenv("DIST"), "bin/registry"), "add", "--use-http", "-d", catalog, "-b", BUNDLE)
                .successfulOutput();
        Path server = Files.createDirectories(image.resolve("bin")).resolve("opm");
        Files.writeString(server, "#!/bin/sh\nsleep 160\nexec /bin/registry \"$@\"\n");
        Files.setPosixFilePermissions(server, PosixFilePermissions.fromString("rwxr-xr-x"));
        script(Map.of("WITH_SERVER", "1"), "push-folder", image, slow.image("catalog"));
        addCatalog(slow, "image: " + slow.image("catalog"));
    }

    @AfterAll
    static void removeTheSlowServer() {
        if (slow != null) {
            slow.close();
        }
    }

    @Test
    @Order(0)
    void aSlowServerIsSaidToBeLoading() {
        eventually(() -> assertThat(readiness(slow)).isEqualTo("Loading"));

        assertThat(Doctor.fromLaptop().findingsIn(slow.namespace()))
                .singleElement()
                .asString()
                .contains("still loading", "CPU limit of 100m", "LimitRange");
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void aSlowServerIsNotKilledAndItsRefusalsAreNoFault() {
        eventually(() -> assertThat(readiness(slow)).isEqualTo("Serving"));

        assertNeverRestarted(slow);
        for (String service : new String[] {"catalog-operator", "packageserver"}) {
            assertThat(kubectl("-n", "olm", "logs", "deployment/" + service)
                            .successfulOutput()
                            .lines())
                    .noneMatch(line -> line.contains(slow.namespace()) && line.matches(".* (WARN|ERROR) .*"));
        }
    }

    @Test
    void aLargeCatalogIsSoonReadyOnLittleCpu(@TempDir Path image) {
        assumeFalse(Files.exists(Path.of(System.getenv("DIST"), "lib")), "this test needs native executables");
        try (Tenant tenant = withLittleCpu()) {
            addCorpus(tenant, image);

            Deadline.within(
                    Duration.ofMinutes(2),
                    "Loading the corpus on 100m",
                    () -> assertThat(readiness(tenant)).isEqualTo("Serving"));
            assertNeverRestarted(tenant);
            assertThat(Doctor.fromLaptop().findingsIn(tenant.namespace())).isEmpty();
        }
    }

    @Test
    void pollingAndUnpackingWorkBesideASidecarAndAsAnyUser() {
        Map<String, String> onlyForTheKubelet = Map.of("BUNDLE_HOST", "mirrored.test");
        try (Tenant tenant = Tenant.restricted().withPolicy("sidecar").withPolicy("arbitrary-user")) {
            script(onlyForTheKubelet, "push-sample", tenant.image("catalog"), "1.0.0");
            tenant.addExtractedCatalog(tenant.image("catalog"));
            tenant.addGroupForAllNamespaces();
            eventually(() -> assertThat(readiness(tenant)).isEqualTo("Serving"));
            assertThat(onlyPod(tenant).getSpec().getSecurityContext().getRunAsUser())
                    .isEqualTo(54321);
            Doctor doctor = Doctor.fromLaptop();
            assertThat(doctor.findingsIn(tenant.namespace())).isEmpty();
            assertThat(doctor.notesIn(tenant.namespace()))
                    .singleElement()
                    .asString()
                    .contains("istio-proxy");

            script(onlyForTheKubelet, "push-sample", tenant.image("catalog"), "1.0.0", "1.1.0");
            tenant.subscribe("greeter");

            tenant.awaitSucceeded("greeter", "1.1.0");
            eventually(() -> onlyPod(tenant));
        }
    }

    @Test
    void aServerThatCannotWriteItsCacheServesAllTheSame() {
        try (Tenant tenant = Tenant.restricted().withPolicy("arbitrary-user")) {
            serveFromOwnPod(tenant, slow.image("catalog"), "exec registry serve /configs --cache-dir /database");

            eventually(() -> assertThat(readiness(tenant)).isEqualTo("Serving"));
            assertThat(Doctor.fromLaptop().notesIn(tenant.namespace()))
                    .singleElement()
                    .asString()
                    .contains("cannot write", "Cannot write the index to /database");
        }
    }

    @Test
    void aServerThatExitsBecauseItCannotWriteIsDiagnosed() {
        try (Tenant tenant = Tenant.restricted()) {
            serveFromOwnPod(tenant, REGISTRY + "/library/busybox:latest", "mkdir -p /database");

            eventually(() -> assertThat(Doctor.fromLaptop().findingsIn(tenant.namespace()))
                    .singleElement()
                    .asString()
                    .contains("its user, 1001, cannot write", "/database"));
        }
    }

    @Test
    void anOperatorInstallsFromThePodThatOperatorSdkMakes() {
        String registryImage = kubectl(
                        "-n",
                        "olm",
                        "get",
                        "deployment/catalog-operator",
                        "-o",
                        "jsonpath={..env[?(@.name=='OLM4J_REGISTRY_IMAGE')].value}")
                .successfulOutput();
        try (Tenant tenant = Tenant.restricted()) {
            serveFromOwnPod(
                    tenant,
                    registryImage,
                    "mkdir -p /database && opm registry add -d /database/index.db -b " + BUNDLE
                            + " --mode=semver --skip-tls-verify=false --use-http=true && opm registry serve -d /database/index.db -p 50051");
            tenant.addGroupForAllNamespaces();
            tenant.subscribe("greeter");

            tenant.awaitSucceeded("greeter", "1.0.0");
        }
    }

    private static String readiness(Tenant tenant) {
        return tenant.kubectl(
                "get", "catalogsource/catalog", "-o", "jsonpath={.status.conditions[?(@.type=='Ready')].reason}");
    }

    private static void assertNeverRestarted(Tenant tenant) {
        assertThat(onlyPod(tenant).getStatus().getContainerStatuses())
                .singleElement()
                .satisfies(status -> assertThat(status.getRestartCount()).isZero());
    }

    private static Pod onlyPod(Tenant tenant) {
        var pods = CLIENT.pods()
                .inNamespace(tenant.namespace())
                .withLabel("olm.catalogSource")
                .list()
                .getItems();
        assertThat(pods).hasSize(1);
        return pods.getFirst();
    }
}
