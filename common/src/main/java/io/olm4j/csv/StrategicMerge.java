package io.olm4j.csv;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.json.JsonTrees;
import java.util.List;
import java.util.Map;

/** Kubernetes' strategic merge, for the fields that {@link DeploymentPatches} opens. New items of a list go last. */
final class StrategicMerge {
    private static final String DIRECTIVE = "$patch";
    private static final String DELETE = "delete";
    private static final String REPLACE = "replace";

    /** The lists that are merged item by item, and the field that identifies an item. Other lists are replaced. */
    private static final Map<String, String> MERGE_KEYS = Map.of(
            "containers", "name",
            "initContainers", "name",
            "env", "name",
            "volumes", "name",
            "volumeMounts", "mountPath",
            "topologySpreadConstraints", "topologyKey");

    private StrategicMerge() {}

    /** Throws {@link IllegalArgumentException} for what {@link #apply} could only guess at. */
    static void check(JsonNode patch) {
        patch.forEachEntry((name, value) -> {
            if (name.startsWith("$")
                    && !(name.equals(DIRECTIVE) && List.of(DELETE, REPLACE).contains(value.asText()))) {
                throw new IllegalArgumentException(
                        "the only directives are \"$patch: delete\" and \"$patch: replace\"");
            }
            String key = MERGE_KEYS.get(name);
            boolean keyed = value.isArray()
                    && value.valueStream()
                            .allMatch(item -> isReplaceMark(item)
                                    || item.path(String.valueOf(key)).isTextual());
            if (key != null && !value.isNull() && !keyed) {
                throw new IllegalArgumentException(name + " must be a list, and each of its items needs a " + key);
            }
        });
        patch.forEach(StrategicMerge::check);
    }

    static void apply(JsonNode patch, ObjectNode target) {
        if (says(patch, REPLACE)) {
            target.removeAll();
        }
        patch.forEachEntry((name, value) -> {
            String key = MERGE_KEYS.get(name);
            if (value.isNull() || says(value, DELETE)) {
                target.remove(name);
            } else if (value.isObject()) {
                apply(value, JsonTrees.child(target, name));
            } else if (key != null) {
                applyToList(value, key, JsonTrees.array(target, name));
            } else if (!name.equals(DIRECTIVE)) {
                target.set(name, value.deepCopy());
            }
        });
    }

    private static void applyToList(JsonNode patches, String key, ArrayNode items) {
        if (patches.valueStream().anyMatch(StrategicMerge::isReplaceMark)) {
            items.removeAll();
        }
        for (JsonNode patch : patches) {
            if (says(patch, DELETE)) {
                items.removeIf(item -> item.path(key).equals(patch.path(key)));
            } else if (!isReplaceMark(patch)) {
                apply(
                        patch,
                        JsonTrees.find(items, key, patch.path(key).asText()) instanceof ObjectNode item
                                ? item
                                : items.addObject());
            }
        }
    }

    private static boolean isReplaceMark(JsonNode item) {
        return item.size() == 1 && says(item, REPLACE);
    }

    private static boolean says(JsonNode patch, String directive) {
        return patch.path(DIRECTIVE).asText().equals(directive);
    }
}
