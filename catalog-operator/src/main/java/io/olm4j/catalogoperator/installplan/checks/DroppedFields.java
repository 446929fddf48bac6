package io.olm4j.catalogoperator.installplan.checks;

import com.fasterxml.jackson.databind.JsonNode;
import io.olm4j.api.Key;
import io.olm4j.json.JsonTrees;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Finds the fields of stored resources that a CRD's next schemas do not have, and that the API server would erase. */
public final class DroppedFields {
    private static final int MOST_EXAMPLES = 5;
    private static final Set<String> ENVELOPE = Set.of("apiVersion", "kind", "metadata");

    private final Map<String, Set<String>> examples = new TreeMap<>();
    private final Set<String> withMore = new HashSet<>();

    /** {@code before} is the schema under which the resource was read. */
    public void add(JsonNode resource, JsonNode before, JsonNode after) {
        walk(resource, before, after, "", field -> {
            Set<String> users = examples.computeIfAbsent(field, _ -> new LinkedHashSet<>());
            String user = JsonTrees.kind(resource) + " " + Key.of(resource);
            if (users.size() < MOST_EXAMPLES) {
                users.add(user);
            } else if (!users.contains(user)) {
                withMore.add(field);
            }
        });
    }

    public List<DataLoss> losses(String crd) {
        return examples.entrySet().stream()
                .map(field -> new DataLoss(
                        crd,
                        "field " + field.getKey(),
                        "is set in " + String.join(", ", field.getValue())
                                + (withMore.contains(field.getKey()) ? " and more" : "")))
                .toList();
    }

    private static void walk(JsonNode value, JsonNode before, JsonNode after, String path, Consumer<String> dropped) {
        boolean open = after.path("x-kubernetes-preserve-unknown-fields").asBoolean();
        if (value.isArray()) {
            if (after.has("items") || !open) {
                value.forEach(item -> walk(item, before.path("items"), after.path("items"), path + "[]", dropped));
            }
            return;
        }
        boolean hasEnvelope =
                path.isEmpty() || after.path("x-kubernetes-embedded-resource").asBoolean();
        value.forEachEntry((name, inner) -> {
            if (hasEnvelope && ENVELOPE.contains(name)) {
                return;
            }
            JsonNode next = field(after, name);
            boolean isMapKey = after.has("additionalProperties")
                    && !after.path("properties").has(name);
            String place = (path.isEmpty() ? "" : path + ".") + (isMapKey ? "*" : name);
            if (!next.isMissingNode()) {
                walk(inner, field(before, name), next, place, dropped);
            } else if (!open && !isDefault(inner, field(before, name))) {
                dropped.accept(place);
            }
        });
    }

    /** What the schema itself fills in is nobody's data, and neither is an empty list. */
    private static boolean isDefault(JsonNode value, JsonNode schema) {
        return value.isNull()
                || value.equals(schema.path("default"))
                || (value.isArray() && value.isEmpty())
                || (value.isObject()
                        && schema.has("default")
                        && value.propertyStream()
                                .allMatch(inner -> isDefault(inner.getValue(), field(schema, inner.getKey()))));
    }

    private static JsonNode field(JsonNode schema, String name) {
        return schema.path("properties").has(name)
                ? schema.path("properties").path(name)
                : schema.path("additionalProperties");
    }
}
