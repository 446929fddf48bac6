package io.olm4j.k8s.e2e.support;

import static io.olm4j.k8s.e2e.support.Cluster.CLIENT;
import static io.olm4j.k8s.e2e.support.Cluster.apply;
import static io.olm4j.k8s.e2e.support.Cluster.eventually;
import static io.olm4j.k8s.e2e.support.Cluster.kubectl;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.olm4j.testing.Command;
import io.olm4j.testing.Corpus;
import io.olm4j.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A global catalog of every published bundle, in which each replaces the next lower version of its channel. */
public record CorpusCatalog(Map<String, List<Channel>> packages) implements AutoCloseable {

    public static final String NAME = "corpus";

    /** These are entered in the catalog from mended copies, and then installed as they were published. */
    private static final List<String> UNFIT_FOR_A_CATALOG = List.of(
            "eventing-kogito/1.2.0",
            "kuadrant-operator/0.10.0",
            "kuadrant-operator/0.11.0",
            "kuadrant-operator/0.11.1");

    /** {@code bundles} go from the oldest to the newest; the version and the install modes are the newest one's. */
    public record Channel(
            String packageName,
            String name,
            boolean isDefault,
            List<String> bundles,
            List<String> versions,
            String version,
            Set<String> installModes) {}

    public static CorpusCatalog publish(Path scratch) throws IOException {
        Path root = Corpus.bundles().resolve("registry-v1");
        String catalog = Cluster.REGISTRY + "/corpus/catalog:all";
        List<String> images = new ArrayList<>(List.of(catalog));
        for (Path packageFolder : children(root)) {
            for (Path bundle : children(packageFolder)) {
                images.add(push(root.relativize(bundle).toString(), bundle));
            }
        }

        for (String bundle : UNFIT_FOR_A_CATALOG) {
            push(bundle, mended(root.resolve(bundle), scratch.resolve(bundle.replace('/', '-'))));
        }
        Cluster.script(Map.of(), "push-catalog", images.toArray());
        UNFIT_FOR_A_CATALOG.forEach(bundle -> push(bundle, root.resolve(bundle)));

        apply("""
                apiVersion: operators.coreos.com/v1alpha1
                kind: CatalogSource
                metadata: {name: %s, namespace: olm}
                spec: {sourceType: grpc, image: %s, grpcPodConfig: {extractContent: {catalogDir: /configs}}}
                """, NAME, catalog);
        // KubeVirt's operator would make this for its own pods, which its stand-in does not.
        apply("""
                apiVersion: scheduling.k8s.io/v1
                kind: PriorityClass
                metadata: {name: kubevirt-cluster-critical}
                value: 1
                """);
        int count = children(root).size();
        eventually(() -> assertThat(listed()).hasSize(count));
        return new CorpusCatalog(listed());
    }

    @Override
    public void close() {
        kubectl("delete", "catalogsource", "-n", "olm", NAME).successfulOutput();
    }

    /** The dependency file of eventing-kogito is not YAML, and a related image of kuadrant is a URL. */
    private static Path mended(Path bundle, Path copy) throws IOException {
        Command.run("cp", "-r", "--no-preserve=mode", bundle, copy).successfulOutput();
        if (bundle.getParent().endsWith("eventing-kogito")) {
            Files.delete(copy.resolve("metadata/dependencies.yaml"));
        } else {
            Path csv = copy.resolve("manifests/kuadrant-operator.clusterserviceversion.yaml");
            Files.writeString(csv, Files.readString(csv).replace("image: oci://", "image: "));
        }
        return copy;
    }

    /** Unlike {@link Cluster#pushPublished}, this starts no JVM, which matters for a hundred bundles. */
    private static String push(String packageAndVersion, Path folder) {
        String image = Cluster.REGISTRY + "/corpus/" + packageAndVersion.replace('/', ':');
        Command.run(Project.testcluster(), "image", image, folder).successfulOutput();
        return image;
    }

    private static Map<String, List<Channel>> listed() {
        String list = CLIENT.raw("/apis/packages.operators.coreos.com/v1/namespaces/olm/packagemanifests"
                + "?labelSelector=catalog%3D" + NAME);
        Map<String, List<Channel>> packages = new TreeMap<>();
        for (JsonNode manifest : CLIENT.getKubernetesSerialization()
                .unmarshal(list, JsonNode.class)
                .path("items")) {
            JsonNode status = manifest.path("status");
            packages.put(
                    status.path("packageName").asText(),
                    status.path("channels")
                            .valueStream()
                            .map(channel -> channel(status, channel))
                            .toList());
        }
        return packages;
    }

    private static Channel channel(JsonNode status, JsonNode channel) {
        return new Channel(
                status.path("packageName").asText(),
                channel.path("name").asText(),
                channel.path("name").equals(status.path("defaultChannel")),
                channel.path("entries").findValuesAsText("name").reversed(),
                channel.path("entries").findValuesAsText("version").reversed(),
                channel.at("/currentCSVDesc/version").asText(),
                channel.at("/currentCSVDesc/installModes")
                        .valueStream()
                        .filter(mode -> mode.path("supported").asBoolean())
                        .map(mode -> mode.path("type").asText())
                        .collect(Collectors.toSet()));
    }

    private static List<Path> children(Path folder) throws IOException {
        try (Stream<Path> paths = Files.list(folder)) {
            return paths.sorted().toList();
        }
    }
}
