package io.olm4j.k8s.manifests;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.olm4j.k8s.images.ImageIndex;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;

/** Gives the chart the objects of the manifests and of the kustomize components, to which its templates apply the values. */
record ChartWriter(Path dist, String version) {
    private static final YAMLMapper YAML = new YAMLMapper();
    private static final List<String> COMPONENTS = List.of("prometheus", "service-mesh", "two-replicas");

    void write(String installation) throws IOException {
        ObjectNode source = YAML.createObjectNode();
        addObjects(source.putObject("base"), installation);
        for (String component : COMPONENTS) {
            Path folder = dist.resolve("kustomize/components").resolve(component);
            for (JsonNode file :
                    YAML.readTree(folder.resolve("kustomization.yaml").toFile()).path("resources")) {
                addObjects(source.withObjectProperty(component), Files.readString(folder.resolve(file.asText())));
            }
        }
        for (ImageIndex image : ImageIndex.allIn(dist.resolve("images"))) {
            source.withObjectProperty("digests").put(image.service(), image.digest());
        }
        Path chart = dist.resolve("chart");
        Files.writeString(chart.resolve("objects.json"), source.toPrettyString());
        Files.writeString(
                chart.resolve("Chart.yaml"),
                "version: %1$s\nappVersion: \"%1$s\"\n".formatted(version),
                StandardOpenOption.APPEND);
    }

    private static void addObjects(ObjectNode byKindAndName, String documents) throws IOException {
        for (JsonNode object :
                YAML.readerFor(JsonNode.class).<JsonNode>readValues(documents).readAll()) {
            byKindAndName.set(
                    object.path("kind").asText() + "/"
                            + object.at("/metadata/name").asText(),
                    object);
        }
    }
}
