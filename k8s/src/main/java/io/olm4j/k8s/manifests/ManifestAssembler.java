package io.olm4j.k8s.manifests;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLGenerator;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.olm4j.k8s.images.ImageIndex;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Writes {@code crds.yaml}, {@code olm.yaml} and the chart's copy of the same objects. */
public final class ManifestAssembler {
    private static final String ARCHITECTURE = "kubernetes.io/arch";

    private final YAMLMapper yaml =
            YAMLMapper.builder().disable(YAMLGenerator.Feature.SPLIT_LINES).build();
    private final Path project;
    private final String version;
    private final List<String> architectures;

    ManifestAssembler(Path project, String version, List<String> architectures) {
        this.project = project;
        this.version = version;
        this.architectures = architectures;
    }

    /** Takes the project's folder, its version, and the folder that has the images and the chart. */
    public static void main(String[] arguments) throws IOException {
        Path dist = Path.of(arguments[2]);
        ManifestAssembler assembler = new ManifestAssembler(
                Path.of(arguments[0]), arguments[1], new ImageIndex(dist.resolve("images/registry")).architectures());
        String installation = assembler.installation();
        Files.writeString(dist.resolve("crds.yaml"), assembler.crds());
        Files.writeString(dist.resolve("olm.yaml"), installation);
        new ChartWriter(dist, arguments[1]).write(installation);
    }

    String crds() throws IOException {
        List<ObjectNode> crds = new ArrayList<>();
        try (Stream<Path> files = Files.list(project.resolve("common/target/crds"))) {
            for (Path file : files.sorted().toList()) {
                crds.addAll(read(file));
            }
        }
        return write(crds);
    }

    String installation() throws IOException {
        return Files.readString(source("base.yaml"))
                + "---\n" + Files.readString(source("network-policies.yaml"))
                + write(generated("olm-operator"))
                + write(generated("catalog-operator"))
                + write(asClusterServiceVersion(generated("packageserver")))
                + "---\n" + Files.readString(source("default-catalog.yaml"));
    }

    /** A service's objects, less what Quarkus adds for a web application: a Service, its port, and a registry host. */
    private List<ObjectNode> generated(String service) throws IOException {
        String text = Files.readString(project.resolve(service).resolve("target/kubernetes/kubernetes.yml"))
                .replace("docker.io/olm4j/", "olm4j/")
                .replace("${olm4j.version}", version)
                .replace("${olm4j.architectures}", String.join(",", architectures));
        List<ObjectNode> objects = parse(text);
        objects.removeIf(object ->
                is(object, "Service") || object.at("/metadata/name").asText().startsWith("josdk-"));
        only(objects, "Deployment")
                .withArray("/spec/template/spec/containers/0/ports")
                .removeIf(port -> port.path("name").asText().equals("http"));
        keepToArchitectures(only(objects, "Deployment").withObject("/spec/template/spec"));
        return objects;
    }

    /** A selector leaves the affinity to the administrator, but can name only one. */
    private void keepToArchitectures(ObjectNode pod) {
        if (architectures.size() == 1) {
            pod.withObjectProperty("nodeSelector").put(ARCHITECTURE, architectures.getFirst());
        } else {
            pod.withArray("/affinity/nodeAffinity/requiredDuringSchedulingIgnoredDuringExecution/nodeSelectorTerms")
                    .addObject()
                    .putArray("matchExpressions")
                    .addObject()
                    .put("key", ARCHITECTURE)
                    .put("operator", "In")
                    .set("values", yaml.valueToTree(architectures));
        }
    }

    /** Puts packageserver's Deployment inside its ClusterServiceVersion, so that olm-operator gives it a certificate. */
    private List<ObjectNode> asClusterServiceVersion(List<ObjectNode> objects) throws IOException {
        ObjectNode deployment = only(objects, "Deployment");
        ObjectNode csv = read(source("packageserver.yaml")).getFirst();
        csv.withObject("/metadata/labels").put("olm.version", version);
        csv.withObject("/spec").put("version", version);
        csv.withArray("/spec/install/spec/clusterPermissions")
                .addObject()
                .put(
                        "serviceAccountName",
                        only(objects, "ServiceAccount").at("/metadata/name").asText())
                .set("rules", only(objects, "ClusterRole").path("rules"));
        csv.withArray("/spec/install/spec/deployments")
                .addObject()
                .put("name", deployment.at("/metadata/name").asText())
                .<ObjectNode>set("label", deployment.at("/metadata/labels"))
                .set("spec", deployment.path("spec"));
        return Stream.concat(objects.stream().filter(object -> !is(object, "Deployment")), Stream.of(csv))
                .toList();
    }

    private static ObjectNode only(List<ObjectNode> objects, String kind) {
        List<ObjectNode> matches =
                objects.stream().filter(object -> is(object, kind)).toList();
        if (matches.size() != 1) {
            throw new IllegalStateException("expected one generated " + kind + ", but found " + matches.size());
        }
        return matches.getFirst();
    }

    private static boolean is(JsonNode object, String kind) {
        return object.path("kind").asText().equals(kind);
    }

    private Path source(String name) {
        return project.resolve("k8s/manifests").resolve(name);
    }

    private List<ObjectNode> read(Path file) throws IOException {
        return parse(Files.readString(file));
    }

    List<ObjectNode> parse(String documents) throws IOException {
        return yaml.readerFor(ObjectNode.class)
                .<ObjectNode>readValues(documents)
                .readAll();
    }

    private String write(List<ObjectNode> objects) throws IOException {
        StringBuilder documents = new StringBuilder();
        for (ObjectNode object : objects) {
            documents.append(yaml.writeValueAsString(object));
        }
        return documents.toString();
    }
}
