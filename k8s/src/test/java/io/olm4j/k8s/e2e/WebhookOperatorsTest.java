package io.olm4j.k8s.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.olm4j.api.Key;
import io.olm4j.document.Documents;
import io.olm4j.k8s.e2e.support.Cluster;
import io.olm4j.k8s.e2e.support.Daemon;
import io.olm4j.k8s.e2e.support.ManualInstall;
import io.olm4j.k8s.e2e.support.Outline;
import io.olm4j.testing.Corpus;
import io.olm4j.testing.TestApiServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;

/**
 * Gives each published ClusterServiceVersion that has webhooks to olm4j and to the original OLM, and compares all that
 * they make of it. The original runs as a local process, on an API server of its own.
 */
@Tag("long")
class WebhookOperatorsTest {
    private static final int AT_ONCE = 5;

    private static Map<String, List<ObjectNode>> packages;
    private static TestApiServer server;
    private static KubernetesClient client;
    private static Daemon original;
    private static ExecutorService lanes;

    @BeforeAll
    static void startTheOriginal() throws IOException {
        Path program = Path.of(System.getenv().getOrDefault("OLM4J_REFERENCE", ""), "olm");
        String reason = "Skipped: this test needs OLM4J_REFERENCE, a folder with the original OLM's olm";
        if (!Files.isRegularFile(program)) {
            System.err.println(reason); // Surefire does not show why a test was skipped
        }
        assumeTrue(Files.isRegularFile(program), reason);
        packages = withWebhooks(Corpus.bundles().resolve("registry-v1"));
        assertThat(packages).isNotEmpty();
        ManualInstall.allowStandIns();
        server = TestApiServer.start();
        client = server.newClient();
        original = Daemon.start(server, program, "--namespace=default", "--writeStatusName=");
        lanes = Executors.newFixedThreadPool(AT_ONCE);
    }

    @AfterAll
    static void stopTheOriginal() {
        try (var _ = server;
                var _ = client;
                var _ = original;
                var _ = lanes) {
            // Closes those that were started.
        }
    }

    @TestFactory
    List<DynamicTest> bothMakeTheSameObjectsAndOlm4jLeavesNoneBehind() {
        List<DynamicTest> tests = new ArrayList<>();
        packages.forEach((name, csvs) -> {
            var outcome = CompletableFuture.runAsync(() -> examine(name, csvs), lanes);
            tests.add(dynamicTest(name + ", " + csvs.size() + " bundles", outcome::join));
        });
        return tests;
    }

    /** The versions of a package own the same APIs, so they take turns. */
    private static void examine(String name, List<ObjectNode> csvs) {
        try (ManualInstall ours = new ManualInstall(Cluster.CLIENT, name, csvs);
                ManualInstall theirs = new ManualInstall(client, name, csvs)) {
            csvs.forEach(csv -> compare(csv, ours, theirs));
        }
    }

    private static void compare(ObjectNode csv, ManualInstall ours, ManualInstall theirs) {
        String name = Key.of(csv).name();
        ours.install(csv);
        theirs.install(csv);
        eventually(() -> {
            theirs.markPodsReady();
            if (Cluster.SIMULATED) {
                ours.markPodsReady();
            }
            assertThat(theirs.state(name)).as("the original's %s", name).startsWith("Succeeded/");
            assertThat(ours.state(name)).as(name).startsWith("Succeeded/");
        });

        eventually(() -> assertThat(Outline.of(ours, name).differencesFrom(Outline.of(theirs, name)))
                .as(name)
                .isEmpty());

        ours.uninstall(name);
        theirs.uninstall(name);
        eventually(() -> {
            theirs.belongings(name).forEach(theirs::delete);
            assertThat(theirs.belongings(name)).as("the original's %s", name).isEmpty();
            assertThat(ours.belongings(name)).as("left by %s", name).isEmpty();
        });
    }

    /** Each look takes dozens of requests, and one operator has nearly two hundred roles to wait for. */
    private static void eventually(ThrowingRunnable assertion) {
        Awaitility.await()
                .atMost(Duration.ofMinutes(10))
                .pollInterval(Duration.ofSeconds(3))
                .ignoreExceptionsInstanceOf(KubernetesClientException.class)
                .untilAsserted(assertion);
    }

    private static Map<String, List<ObjectNode>> withWebhooks(Path bundles) throws IOException {
        Map<String, List<ObjectNode>> found = new TreeMap<>();
        try (Stream<Path> files = Files.walk(bundles)) {
            for (Path file : files.filter(path -> path.getFileName().toString().contains("clusterserviceversion"))
                    .sorted()
                    .toList()) {
                ObjectNode csv = (ObjectNode) Documents.readOne(Files.readAllBytes(file), file.toString());
                if (!csv.at("/spec/webhookdefinitions").isEmpty()) {
                    found.computeIfAbsent(bundles.relativize(file).getName(0).toString(), _ -> new ArrayList<>())
                            .add(csv);
                }
            }
        }
        return found;
    }
}
