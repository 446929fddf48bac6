package io.olm4j.olmoperator.csv.objects;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.naming.Annotations;
import io.olm4j.naming.OperatorLabels;
import java.util.List;

/**
 * An object as it should be.
 *
 * @param essence the part that is restored if somebody changes it; the rest is written only along with it
 */
public record DesiredObject(Kind kind, ObjectNode object, ObjectNode essence) {
    /** One whose every field is restored. */
    static DesiredObject whole(Kind kind, ObjectNode object) {
        return new DesiredObject(kind, object, object);
    }

    /** The name is empty if the API server is to choose it. */
    public Key key() {
        return Key.of(object);
    }

    public boolean isMetBy(JsonNode existing) {
        return contains(existing, essence);
    }

    /** The existing object with our parts written over it. What the API server and others have added stays. */
    public ObjectNode mergedInto(ObjectNode existing) {
        ObjectNode merged = existing.deepCopy();
        ObjectNode metadata = merged.withObjectProperty("metadata");
        if (kind.equals(Kind.DEPLOYMENT)) {
            keepOnly(metadata.withObjectProperty("labels"), OperatorLabels.PREFIX);
            keepOnly(metadata.withObjectProperty("annotations"), "deployment.kubernetes.io/");
        }
        metadata.withObjectProperty("annotations").remove(Annotations.ADOPT);
        for (String map : List.of("labels", "annotations")) {
            object.path("metadata").path(map).forEachEntry(metadata.withObjectProperty(map)::set);
        }
        metadata.withArrayProperty("ownerReferences")
                .removeIf(owner -> owner.path("kind").asText().equals(Kind.CSV.name()))
                .addAll(object.at("/metadata/ownerReferences").valueStream().toList());
        object.forEachEntry((field, value) -> {
            if (field.equals("spec") && kind.equals(Kind.SERVICE)) {
                value.forEachEntry(merged.withObjectProperty(field)::set);
            } else if (!field.equals("metadata")) {
                merged.set(field, value.deepCopy());
            }
        });
        keepRestartMark(existing, merged);
        return merged;
    }

    @Override
    public String toString() {
        return kind.name() + " "
                + (key().name().isEmpty() ? object.at("/webhooks/0/name").asText() : key().name());
    }

    /** Losing the mark of {@code kubectl rollout restart} would itself restart the pods. */
    private static void keepRestartMark(JsonNode existing, ObjectNode merged) {
        String annotations = "/spec/template/metadata/annotations";
        String mark = "kubectl.kubernetes.io/restartedAt";
        if (existing.at(annotations).has(mark)) {
            merged.withObject(annotations).set(mark, existing.at(annotations).get(mark));
        }
    }

    private static void keepOnly(ObjectNode map, String prefix) {
        map.properties().removeIf(entry -> !entry.getKey().startsWith(prefix));
    }

    /** Admission may add fields and items to whatever we write. */
    private static boolean contains(JsonNode actual, JsonNode wanted) {
        if (wanted.isObject()) {
            return wanted.propertyStream().allMatch(field -> contains(actual.path(field.getKey()), field.getValue()));
        }
        if (wanted.isArray()) {
            return wanted.valueStream().allMatch(item -> actual.valueStream().anyMatch(found -> contains(found, item)));
        }
        return actual.isValueNode() && actual.asText().equals(wanted.asText());
    }
}
