package io.olm4j.doctor;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.controller.ApiException;
import io.olm4j.csv.Csv;
import io.olm4j.document.Documents;
import io.olm4j.json.JsonTrees;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A cluster as a file describes it. Its {@code objects} are laid over those of {@code healthy.yaml}, a pod's {@code log}
 * is a field of the pod, and the kinds under {@code forbidden} cannot be listed.
 */
record Fixture(JsonNode file, List<ObjectNode> objects) implements ClusterRecords {
    static final Path FOLDER = Path.of("src/test/resources/doctor");

    static Fixture read(String name) throws IOException {
        JsonNode file = Documents.read(FOLDER.resolve(name)).getFirst().content();
        Map<String, ObjectNode> objects = new LinkedHashMap<>();
        for (JsonNode layer : List.of(
                Documents.read(FOLDER.resolve("healthy.yaml")).getFirst().content(), file)) {
            layer.path("objects")
                    .forEach(object -> objects.put(object.path("kind").asText() + Key.of(object), (ObjectNode) object));
        }
        return new Fixture(file, List.copyOf(objects.values()));
    }

    @Override
    public List<ObjectNode> list(Kind kind, String namespace, String selector) {
        if (JsonTrees.texts(file.path("forbidden")).contains(kind.name())) {
            throw new ApiException(403, "Forbidden", kind.plural() + " is forbidden");
        }
        return objects.stream()
                .filter(object -> object.path("kind").asText().equals(kind.name()))
                .filter(object ->
                        namespace.isEmpty() || Key.of(object).namespace().equals(namespace))
                .filter(object -> selector.isEmpty()
                        || Stream.of(selector.split(",")).allMatch(term -> holds(term, object.at("/metadata/labels"))))
                .toList();
    }

    @Override
    public Optional<ObjectNode> get(Kind kind, Key key) {
        return all(kind).stream().filter(object -> Key.of(object).equals(key)).findFirst();
    }

    @Override
    public List<Csv> csvs() {
        return all(Kind.CSV).stream()
                .map(csv -> Csv.of(csv.deepCopy(), new KubernetesSerialization()::convertValue))
                .toList();
    }

    @Override
    public String log(Key pod, String container) {
        return get(Kind.POD, pod).orElseThrow().path("log").path(container).asText();
    }

    private static boolean holds(String term, JsonNode labels) {
        String[] sides = term.split("=");
        if (sides.length == 2) {
            return labels.path(sides[0]).asText().equals(sides[1]);
        }
        return term.startsWith("!") ? !labels.has(term.substring(1)) : labels.has(term);
    }
}
