package io.olm4j.k8s.e2e;

import static io.olm4j.k8s.e2e.support.Catalogs.addCatalog;
import static io.olm4j.k8s.e2e.support.Catalogs.addCorpus;
import static io.olm4j.k8s.e2e.support.Catalogs.withLittleCpu;
import static io.olm4j.k8s.e2e.support.Cluster.assumeRealPods;
import static io.olm4j.k8s.e2e.support.Cluster.eventually;
import static io.olm4j.k8s.e2e.support.Cluster.kubectl;
import static org.assertj.core.api.Assertions.assertThat;

import io.olm4j.k8s.e2e.support.Cluster;
import io.olm4j.k8s.e2e.support.Doctor;
import io.olm4j.k8s.e2e.support.Firewall;
import io.olm4j.k8s.e2e.support.Original;
import io.olm4j.k8s.e2e.support.PackageServer;
import io.olm4j.k8s.e2e.support.Tenant;
import io.olm4j.testing.Command;
import io.olm4j.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** This class has a cluster to itself, which lacks a front proxy and runs the original OLM. */
@Tag("long")
@Execution(ExecutionMode.CONCURRENT)
class DoctorOnOriginalTest {
    private static final String CACHING_CATALOG = Cluster.REGISTRY + "/original/catalog:latest";

    @BeforeAll
    static void install(@TempDir Path work) throws IOException {
        assumeRealPods();
        Original original = Original.prepare(work);
        kubectl("create", "-f", original.crds()).successfulOutput();
        kubectl("wait", "--for=condition=Established", "-f", original.crds()).successfulOutput();
        kubectl("create", "-f", original.manifests()).successfulOutput();

        Path content = Files.createDirectories(work.resolve("content/configs")).getParent();
        Command.run(
                        Project.testcluster(),
                        "image",
                        CACHING_CATALOG,
                        work.resolve("opm"),
                        content,
                        "--user",
                        "1001",
                        "--",
                        "opm",
                        "serve",
                        "/configs",
                        "--cache-dir=/database")
                .successfulOutput();
    }

    @Test
    void namesTheMissingFrontProxyAndThenTheBlockedPath() {
        awaitFinding("", PackageServer.API_SERVICE, "--proxy-client-* flags are missing", ": 403");
        assertThat(Doctor.fromLaptop().notesIn("olm")).anyMatch(note -> note.contains("runs the original OLM"));

        try (Firewall _ = Firewall.blocking(5443)) {
            awaitFinding("", PackageServer.API_SERVICE, "cannot reach its pods on port 5443", "hostNetwork");
        }
    }

    @Test
    void namesTheSidecar() {
        try (Tenant tenant = Tenant.restricted().withPolicy("sidecar")) {
            addCatalog(tenant, "image: " + CACHING_CATALOG);

            awaitFinding(tenant.namespace(), "replaces the pod without end", "istio-proxy");
        }
    }

    @Test
    void namesTheUserWhoCannotWrite() {
        try (Tenant tenant = Tenant.restricted()) {
            addCatalog(tenant, "image: " + CACHING_CATALOG);

            awaitFinding(tenant.namespace(), "cannot write where it is told to", "/database");
        }
    }

    @Test
    void namesTheLimitUnderWhichACatalogNeverLoads(@TempDir Path image) {
        try (Tenant tenant = withLittleCpu()) {
            addCorpus(tenant, image);

            awaitFinding(tenant.namespace(), "still loading", "CPU limit of 100m");
            awaitFinding(tenant.namespace(), "restarted before it has loaded", "CPU limit of 100m", "LimitRange");
        }
    }

    private static void awaitFinding(String namespace, String... phrases) {
        eventually(() -> assertThat(Doctor.fromLaptop().findingsIn(namespace))
                .anySatisfy(finding -> assertThat(finding).contains(phrases)));
    }
}
