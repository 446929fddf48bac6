package io.olm4j.catalogoperator.preview;

import static io.olm4j.json.JsonTrees.object;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.api.installplan.InstallPlan;
import io.olm4j.api.subscription.Subscription;
import io.olm4j.catalog.CatalogContent;
import io.olm4j.catalogformat.CatalogFolder;
import io.olm4j.catalogformat.FolderWalk;
import io.olm4j.document.Documents;
import io.olm4j.testing.Corpus;
import io.olm4j.testing.MadeUpBundle;
import io.olm4j.testing.TestApiServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Gives the original OLM a Subscription to each package of the corpus, and compares its plans with olm4j's. */
class ReferenceResolutionTest {

    private static final String UNSATISFIABLE = "unsatisfiable";

    @TempDir
    Path folder;

    private final List<Process> programs = new ArrayList<>();

    @Test
    void picksTheBundlesThatTheOriginalPicks() throws IOException, InterruptedException {
        String reference = System.getenv().getOrDefault("OLM4J_REFERENCE", "");
        String reason = "Skipped: this test needs OLM4J_REFERENCE, a folder with the original OLM's catalog and opm";
        if (reference.isEmpty()) {
            System.err.println(reason); // Surefire does not show why a test was skipped
        }
        assumeTrue(!reference.isEmpty(), reason);
        Path catalog = withSmallManifests(Corpus.catalog());
        CatalogContent content = CatalogFolder.read(catalog);
        int port = freePort();

        try (TestApiServer server = TestApiServer.start();
                KubernetesClient client = server.newClient()) {
            try {
                start(
                        Path.of(reference, "opm"),
                        "serve",
                        catalog,
                        "-p",
                        port,
                        "-t",
                        folder.resolve("ended"),
                        "--pprof-addr=");
                Path manifests = Files.writeString(
                        folder.resolve("manifests.json"),
                        manifests(content, port).toString());
                server.kubectl("create", "-f", manifests).successfulOutput();
                start(
                        Path.of(reference, "catalog"),
                        "--namespace=olm",
                        "--writeStatusName=",
                        "--kubeconfig",
                        server.kubeconfig());

                Map<String, Set<String>> theirs = await().atMost(Duration.ofMinutes(10))
                        .pollInterval(Duration.ofSeconds(5))
                        .until(
                                () -> picksIn(client),
                                picks -> picks.size() == content.packages().size());

                assertThat(ourPicks(content)).containsExactlyInAnyOrderEntriesOf(theirs);
            } finally {
                for (Process program : programs) {
                    program.destroyForcibly().waitFor();
                }
            }
        }
    }

    private static Map<String, Set<String>> ourPicks(CatalogContent content) {
        Map<String, Set<String>> picks = new TreeMap<>();
        content.packages().forEach((name, offered) -> {
            InstallForecast forecast =
                    InstallForecast.of(content, new InstallForecast.Wish(name, offered.defaultChannel(), "", ""));
            picks.put(
                    name,
                    forecast.plans().isEmpty()
                            ? Set.of(UNSATISFIABLE)
                            : forecast.plans().getFirst().stream()
                                    .map(change -> change.bundle().name())
                                    .collect(Collectors.toSet()));
        });
        return picks;
    }

    private static Map<String, Set<String>> picksIn(KubernetesClient client) {
        Map<String, Set<String>> picks = new TreeMap<>();
        for (Subscription subscription :
                client.resources(Subscription.class).inAnyNamespace().list().getItems()) {
            if (subscription.status().conditions().stream()
                    .anyMatch(condition -> "ConstraintsNotSatisfiable".equals(condition.reason()))) {
                picks.put(subscription.spec().name(), Set.of(UNSATISFIABLE));
            }
        }
        for (InstallPlan plan :
                client.resources(InstallPlan.class).inAnyNamespace().list().getItems()) {
            picks.put(plan.getMetadata().getNamespace(), Set.copyOf(plan.spec().clusterServiceVersionNames()));
        }
        return picks;
    }

    /** The catalog, and for each package a namespace of its name with a Manual Subscription. */
    private static ObjectNode manifests(CatalogContent content, int port) {
        List<JsonNode> items = new ArrayList<>();
        items.add(Kind.NAMESPACE.blank(Key.clusterScoped("olm")));
        items.add(Kind.CATALOG_SOURCE
                .blank(new Key("olm", "corpus"))
                .set("spec", object("sourceType", "grpc", "address", "127.0.0.1:" + port)));
        content.packages().forEach((name, offered) -> {
            items.add(Kind.NAMESPACE.blank(Key.clusterScoped(name)));
            items.add(Kind.OPERATOR_GROUP.blank(new Key(name, "group")));
            ObjectNode spec = object("name", name, "channel", offered.defaultChannel(), "source", "corpus")
                    .put("sourceNamespace", "olm")
                    .put("installPlanApproval", "Manual");
            items.add(Kind.SUBSCRIPTION.blank(new Key(name, name)).set("spec", spec));
        });
        return object("apiVersion", "v1", "kind", "List", "items", items);
    }

    /** A copy in which each bundle is a small inline ClusterServiceVersion, since the images cannot be pulled. */
    private Path withSmallManifests(Path original) throws IOException {
        List<String> documents = new ArrayList<>();
        for (Path file : FolderWalk.filesUnder(original)) {
            Documents.forEach(
                    file,
                    document -> documents.add(
                            shrunk((ObjectNode) document.content()).toString()));
        }
        Path copy = Files.createDirectory(folder.resolve("catalog"));
        Files.write(copy.resolve("catalog.json"), documents);
        return copy;
    }

    private static ObjectNode shrunk(ObjectNode document) {
        if (document.path("schema").asText().equals("olm.bundle")) {
            String csv =
                    MadeUpBundle.csv(document.path("name").asText(), "1.0.0").toString();
            document.put("image", "").remove("relatedImages");
            document.withArrayProperty("properties")
                    .removeIf(property -> Set.of("olm.bundle.object", "olm.csv.metadata")
                            .contains(property.path("type").asText()))
                    .add(object(
                            "type",
                            "olm.bundle.object",
                            "value",
                            object("data", Base64.getEncoder().encodeToString(csv.getBytes(UTF_8)))));
        }
        return document;
    }

    private void start(Path program, Object... arguments) throws IOException {
        programs.add(new ProcessBuilder(Stream.concat(Stream.of(program), Stream.of(arguments))
                        .map(String::valueOf)
                        .toList())
                .redirectErrorStream(true)
                .redirectOutput(Path.of("target", "reference-" + program.getFileName() + ".log")
                        .toFile())
                .start());
    }

    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }
}
