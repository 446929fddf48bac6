package io.olm4j.release;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.api.release.Fingerprints;
import io.olm4j.api.release.ReleaseObject;
import io.olm4j.json.JsonTrees;
import io.olm4j.naming.Hashes;
import java.util.Map;
import java.util.TreeMap;

/** Makes and reads {@link Fingerprints}. Only values that olm4j wrote are ever recorded, never a user's. */
public final class ValueHashes {
    /** Stands for a value that is not there. */
    public static final String ABSENT = "";

    private static final int LENGTH = 16;

    private ValueHashes() {}

    /** By path. Each hash is salted with its place, so that equal passwords do not show as equal. */
    public static Map<String, String> of(JsonNode object) {
        String place = Key.of(object).toString();
        Map<String, String> hashes = new TreeMap<>();
        ObjectValues.of(object)
                .forEach((path, value) ->
                        hashes.put(path, ObjectValues.isItem(path) ? "item" : hash(place + path + text(value))));
        return hashes;
    }

    /** Equal for manifests that differ only in labels and annotations. */
    public static String ofManifest(JsonNode manifest) {
        Map<String, String> hashes = of(manifest);
        hashes.keySet().removeIf(ObjectValues::isMetadata);
        return hash(hashes.toString());
    }

    /** One hash of everything in the object that could be somebody's data. */
    public static String ofContent(JsonNode object) {
        return ofContent(JsonTrees.kind(object), of(object));
    }

    /** What {@link #ofContent(JsonNode)} gives for as long as nobody has touched the object. */
    public static String ofContent(ReleaseObject recorded) {
        return ofContent(recorded.id().kind(), all(recorded.fingerprints()));
    }

    public static Map<String, String> all(Fingerprints fingerprints) {
        Map<String, String> all = new TreeMap<>(fingerprints.defaulted());
        all.putAll(fingerprints.shipped());
        return all;
    }

    public static String hash(String text) {
        return Hashes.sha256(text.getBytes(UTF_8)).substring(0, LENGTH);
    }

    private static String ofContent(String kind, Map<String, String> hashes) {
        hashes.entrySet().removeIf(value -> value.getValue().equals(ABSENT) || !isData(kind, value.getKey()));
        return hash(hashes.toString());
    }

    /** Tools label and annotate whatever they see, and that must not keep a grant alive. */
    private static boolean isData(String kind, String path) {
        return !path.startsWith("/metadata/labels/") && !(ObjectValues.isMetadata(path) && ObjectKinds.grants(kind));
    }

    /** Kubernetes gives out node ports when a user changes a Service's type, and keeps them through an update. */
    private static String text(JsonNode value) {
        JsonNode sorted = JsonTrees.sorted(value);
        sorted.findParents("nodePort").forEach(port -> ((ObjectNode) port).remove("nodePort"));
        return sorted.toString();
    }
}
