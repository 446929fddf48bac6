package io.olm4j.release;

import static io.olm4j.json.JsonTrees.object;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.json.JsonTrees;
import io.olm4j.naming.Labels;
import io.olm4j.naming.OperatorLabels;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * An object taken apart into the values that a bundle ships and a user may change, each under its JSON pointer. A list
 * is one value, except those that are sets, such as a role's rules: there each item is one, under a hash of itself.
 */
public final class ObjectValues {
    private static final Set<String> SETS = Set.of("rules", "subjects", "secrets", "imagePullSecrets");

    /** What the API server keeps of an item of a set, without what it fills in. */
    private static final List<String> ITEM_FIELDS =
            List.of("verbs", "apiGroups", "resources", "resourceNames", "nonResourceURLs", "kind", "namespace", "name");

    private static final Set<String> ENVELOPE = Set.of("apiVersion", "kind", "metadata", "status");
    private static final Set<String> OWNER_LABELS =
            Set.of(Labels.MANAGED, Labels.OWNER, Labels.OWNER_KIND, Labels.OWNER_NAMESPACE);

    private ObjectValues() {}

    public static Map<String, JsonNode> of(JsonNode object) {
        Map<String, JsonNode> values = new LinkedHashMap<>();
        for (String map : List.of("/metadata/labels", "/metadata/annotations")) {
            object.at(map).forEachEntry((key, value) -> {
                if (!isMark(key)) {
                    values.put(child(map, key), value);
                }
            });
        }
        object.forEachEntry((field, value) -> {
            // Kubernetes fills in the rules of an aggregated role.
            if (ENVELOPE.contains(field) || (field.equals("rules") && object.hasNonNull("aggregationRule"))) {
                return;
            }
            if (SETS.contains(field)) {
                value.forEach(item -> values.put(child("/" + field, identity(item)), item));
            } else {
                collect(child("", field), value, values);
            }
        });
        return values;
    }

    /** Whether a label or annotation is one with which OLM marks its objects. Those are nobody's values. */
    public static boolean isMark(String key) {
        return OWNER_LABELS.contains(key) || key.startsWith("olm4j.io/") || key.startsWith(OperatorLabels.PREFIX);
    }

    public static boolean isMetadata(String path) {
        return path.startsWith("/metadata/");
    }

    public static boolean isItem(String path) {
        return SETS.contains(segments(path).getFirst());
    }

    public static List<String> segments(String path) {
        List<String> segments = new ArrayList<>();
        for (JsonPointer rest = JsonPointer.compile(path); !rest.matches(); rest = rest.tail()) {
            segments.add(rest.getMatchingProperty());
        }
        return segments;
    }

    public static void put(ObjectNode object, String path, JsonNode value) {
        List<String> segments = segments(path);
        if (isItem(path)) {
            ArrayNode items = JsonTrees.array(object, segments.getFirst());
            if (items.valueStream().map(ObjectValues::identity).noneMatch(segments.getLast()::equals)) {
                items.add(value);
            }
            return;
        }
        ObjectNode parent = object;
        for (String segment : segments.subList(0, segments.size() - 1)) {
            parent = JsonTrees.child(parent, segment);
        }
        if (value.isObject()) {
            // Only an empty map is a value, and it must not take the place of one that somebody has filled.
            JsonTrees.child(parent, segments.getLast());
        } else {
            parent.set(segments.getLast(), value);
        }
    }

    public static void remove(ObjectNode object, String path) {
        List<String> segments = segments(path);
        if (isItem(path)) {
            JsonTrees.array(object, segments.getFirst())
                    .removeIf(item -> identity(item).equals(segments.getLast()));
        } else {
            remove(object, segments);
        }
    }

    /** A map that is left empty goes too, since an empty selector means something else than none. */
    private static void remove(ObjectNode parent, List<String> segments) {
        if (segments.size() == 1) {
            parent.remove(segments.getFirst());
        } else if (parent.get(segments.getFirst()) instanceof ObjectNode child) {
            remove(child, segments.subList(1, segments.size()));
            if (child.isEmpty()) {
                parent.remove(segments.getFirst());
            }
        }
    }

    private static void collect(String path, JsonNode value, Map<String, JsonNode> values) {
        if (value.isObject() && !value.isEmpty()) {
            value.forEachEntry((field, inner) -> collect(child(path, field), inner, values));
        } else if (!value.isNull()) {
            values.put(path, value);
        }
    }

    private static String child(String path, String field) {
        return path + JsonPointer.empty().appendProperty(field);
    }

    private static String identity(JsonNode item) {
        ObjectNode essence = object();
        ITEM_FIELDS.stream()
                .filter(field -> !item.path(field).isEmpty()
                        || !JsonTrees.text(item, "/" + field).isEmpty())
                .forEach(field -> essence.set(field, item.get(field)));
        return ValueHashes.hash(essence.toString());
    }
}
