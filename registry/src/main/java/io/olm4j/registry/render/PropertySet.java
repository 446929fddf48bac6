package io.olm4j.registry.render;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.document.CanonicalJson;
import io.olm4j.document.JsonOutput;
import io.olm4j.json.JsonTrees;
import java.util.Base64;
import java.util.Comparator;
import java.util.SortedMap;
import java.util.TreeMap;

/** A bundle's properties in the making: each once, by type and then by value, with the manifests last. */
final class PropertySet {
    static final String OBJECT = "olm.bundle.object";
    static final String CSV_METADATA = "olm.csv.metadata";

    /** As base64, this still leaves room in one catalog document. */
    static final int MAX_MANIFEST_BYTES = 16 << 20;

    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    private record Key(String type, String value, int copy) {}

    private final SortedMap<Key, JsonNode> values = new TreeMap<>(Comparator.comparing((Key key) -> isBulky(key.type()))
            .thenComparing(Key::type)
            .thenComparing(Key::value)
            .thenComparingInt(Key::copy));

    private long manifestBytes;

    static boolean isBulky(String type) {
        return type.equals(OBJECT) || type.equals(CSV_METADATA);
    }

    void add(String type, JsonNode value) {
        put(new Key(type, CanonicalJson.ofValue(value), 0), NODES.objectNode(), value);
    }

    /** For a value that is taken as it is from a file in {@code metadata}. */
    void addDeclared(String type, JsonNode value) {
        put(new Key(type, CanonicalJson.ofValue(value), 0), new EscapedProperty(), JsonTrees.sorted(value));
    }

    private void put(Key key, ObjectNode property, JsonNode value) {
        values.put(key, property.put("type", key.type()).set("value", value));
    }

    /**
     * Escapes what opm escapes, so that a catalog kept in version control does not change with the tool.
     *
     * @return false if the manifests have grown past {@link #MAX_MANIFEST_BYTES}
     */
    boolean addManifest(JsonNode manifest) {
        String json = JsonOutput.escaped(CanonicalJson.ofManifest(manifest), "<>&\u2028\u2029");

        byte[] bytes = json.getBytes(UTF_8);
        manifestBytes += bytes.length;
        if (manifestBytes > MAX_MANIFEST_BYTES) {
            return false;
        }
        String data = Base64.getEncoder().encodeToString(bytes);
        // Two files with the same content stay two manifests, as they do in opm.
        put(
                new Key(OBJECT, data, values.size()),
                NODES.objectNode(),
                NODES.objectNode().put("data", data));
        return true;
    }

    ArrayNode toArray() {
        return NODES.arrayNode().addAll(values.values());
    }
}
