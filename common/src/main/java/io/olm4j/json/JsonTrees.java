package io.olm4j.json;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.OlmApi;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Builds and reads JSON trees. */
public final class JsonTrees {
    private static final ObjectMapper MAPPER = new ObjectMapper();

    private JsonTrees() {}

    /** An object of alternating keys and values: trees, scalars, lists and maps. Null values are left out. */
    public static ObjectNode object(@Nullable Object... keysAndValues) {
        ObjectNode object = MAPPER.createObjectNode();
        for (int i = 0; i < keysAndValues.length; i += 2) {
            Object value = keysAndValues[i + 1];
            if (value != null) {
                object.set(String.valueOf(keysAndValues[i]), tree(value));
            }
        }
        return object;
    }

    private static JsonNode tree(@Nullable Object value) {
        return switch (value) {
            case JsonNode node -> node;
            case Collection<?> items ->
                MAPPER.createArrayNode()
                        .addAll(items.stream().map(JsonTrees::tree).toList());
            case Map<?, ?> map -> {
                // Sorted, since the order of Map.of differs between runs and some trees are hashed.
                SortedMap<String, JsonNode> fields = new TreeMap<>();
                map.forEach((key, item) -> fields.put(key.toString(), tree(item)));
                yield MAPPER.createObjectNode().setAll(fields);
            }
            case null, default -> MAPPER.valueToTree(value);
        };
    }

    /**
     * Reads JSON text.
     *
     * @throws IllegalArgumentException if it is none
     */
    public static JsonNode parse(String json) {
        try {
            return MAPPER.readTree(json);
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException("not JSON: " + e.getOriginalMessage(), e);
        }
    }

    /** The object under a key, which is added if it is absent or no object. */
    public static ObjectNode child(ObjectNode parent, String key) {
        return parent.get(key) instanceof ObjectNode child ? child : parent.putObject(key);
    }

    /** The array under a key, which is added if it is absent or no array. */
    public static ArrayNode array(ObjectNode parent, String key) {
        return parent.get(key) instanceof ArrayNode array ? array : parent.putArray(key);
    }

    public static ObjectNode metadata(ObjectNode object) {
        return child(object, "metadata");
    }

    public static ObjectNode labels(ObjectNode object) {
        return child(metadata(object), "labels");
    }

    public static ObjectNode annotations(ObjectNode object) {
        return child(metadata(object), "annotations");
    }

    /** The text at a JSON pointer; empty if it is absent or null. */
    public static String text(JsonNode node, String pointer) {
        JsonNode value = node.at(pointer);
        return value.isNull() ? "" : value.asText();
    }

    public static String name(JsonNode object) {
        return text(object, "/metadata/name");
    }

    public static String kind(JsonNode object) {
        return text(object, "/kind");
    }

    public static String label(JsonNode object, String key) {
        return object.at("/metadata/labels").path(key).asText();
    }

    public static String annotation(JsonNode object, String key) {
        return object.at("/metadata/annotations").path(key).asText();
    }

    /** As a number, by which two versions of an object compare. It is 0 if there is none. */
    public static long resourceVersion(JsonNode object) {
        return object.at("/metadata/resourceVersion").asLong();
    }

    public static String uid(JsonNode object) {
        return text(object, "/metadata/uid");
    }

    /** The first item of an array whose {@code key} has the value, or else a missing node. */
    public static JsonNode find(JsonNode array, String key, String value) {
        return array.valueStream()
                .filter(item -> item.path(key).asText().equals(value))
                .findFirst()
                .orElse(MissingNode.getInstance());
    }

    /** Whether the object's status has the condition, and it is true. */
    public static boolean holds(JsonNode object, String condition) {
        return isTrue(condition(object, condition));
    }

    /** Whether {@code actual} has all that {@code wanted} has. Its objects may have more fields, but its lists no more items. */
    public static boolean covers(JsonNode actual, JsonNode wanted) {
        if (wanted.isObject()) {
            return wanted.propertyStream().allMatch(field -> covers(actual.path(field.getKey()), field.getValue()));
        }
        if (wanted.isArray()) {
            return actual.size() == wanted.size()
                    && IntStream.range(0, wanted.size()).allMatch(i -> covers(actual.path(i), wanted.path(i)));
        }
        return wanted.equals(actual);
    }

    public static boolean isBeingDeleted(JsonNode object) {
        return object.path("metadata").hasNonNull("deletionTimestamp");
    }

    /** An owner reference to an object of OLM's API. It never blocks the owner's deletion. */
    public static ObjectNode owner(String kind, String name, String uid, boolean controller) {
        return object("apiVersion", OlmApi.GROUP + "/v1alpha1", "kind", kind, "name", name, "uid", uid)
                .put("controller", controller)
                .put("blockOwnerDeletion", false);
    }

    /** Adds an owner reference, in place of any to an owner of the same kind and name. */
    public static void addOwner(ObjectNode object, JsonNode owner) {
        ArrayNode owners = array(metadata(object), "ownerReferences");
        for (int i = 0; i < owners.size(); i++) {
            if (kind(owners.get(i)).equals(kind(owner))
                    && owners.get(i).path("name").equals(owner.path("name"))) {
                owners.set(i, owner);
                return;
            }
        }
        owners.add(owner);
    }

    public static ObjectNode object(Map<String, String> entries) {
        ObjectNode object = object();
        new TreeMap<>(entries).forEach(object::put);
        return object;
    }

    public static ArrayNode array(Collection<String> texts) {
        ArrayNode array = JsonNodeFactory.instance.arrayNode();
        texts.forEach(array::add);
        return array;
    }

    /** The time, or the epoch if there is none. */
    public static Instant instant(JsonNode time) {
        try {
            return Instant.parse(time.asText());
        } catch (DateTimeParseException none) {
            return Instant.EPOCH;
        }
    }

    public static List<String> texts(JsonNode array) {
        return array.valueStream().map(JsonNode::asText).toList();
    }

    public static Map<String, String> textMap(JsonNode object) {
        return object.propertyStream()
                .collect(Collectors.toUnmodifiableMap(
                        Map.Entry::getKey, entry -> entry.getValue().asText()));
    }

    public static boolean isTrue(JsonNode condition) {
        return condition.path("status").asText().equals("True");
    }

    /** The same value with its keys in order, so that equal values give equal text. */
    public static JsonNode sorted(JsonNode value) {
        if (value.isArray()) {
            return JsonNodeFactory.instance
                    .arrayNode()
                    .addAll(value.valueStream().map(JsonTrees::sorted).toList());
        }
        if (!value.isObject()) {
            return value;
        }
        Map<String, JsonNode> fields = new TreeMap<>();
        value.forEachEntry((name, field) -> fields.put(name, sorted(field)));
        return object().setAll(fields);
    }

    /** Throws {@link IllegalArgumentException} unless the text is a JSON object. */
    public static ObjectNode parseObject(String json) {
        if (parse(json) instanceof ObjectNode object) {
            return object;
        }
        throw new IllegalArgumentException("not a JSON object");
    }

    /** The item of {@code status.conditions} with this type, or a missing node. */
    public static JsonNode condition(JsonNode object, String type) {
        return find(object.at("/status/conditions"), "type", type);
    }

    /** A copy without what the API server gave the object, from which it can be created again. */
    public static ObjectNode asNew(ObjectNode object) {
        ObjectNode copy = object.deepCopy().without("status");
        metadata(copy).retain("name", "namespace", "labels", "annotations", "ownerReferences", "finalizers");
        return copy;
    }
}
