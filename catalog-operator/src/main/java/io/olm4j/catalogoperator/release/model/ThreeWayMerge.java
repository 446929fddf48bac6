package io.olm4j.catalogoperator.release.model;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.release.Fingerprints;
import io.olm4j.json.JsonTrees;
import io.olm4j.release.ObjectValues;
import io.olm4j.release.ValueHashes;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Brings a bundle's values into an object. A value that is as olm4j left it follows the bundle. One that somebody has
 * changed, added or removed stays as they left it.
 */
public final class ThreeWayMerge {
    private final ObjectNode live;
    private final ObjectNode desired;
    private final Fingerprints base;
    private final Map<String, String> liveHashes;
    private final Map<String, String> baseHashes;
    private final Map<String, String> desiredHashes;

    /** {@code live} is empty for an object that is yet to be created. */
    public ThreeWayMerge(ObjectNode live, ObjectNode desired, Fingerprints base) {
        this.live = live;
        this.desired = desired;
        this.base = base;
        this.liveHashes = ValueHashes.of(live);
        this.baseHashes = ValueHashes.all(base);
        this.desiredHashes = ValueHashes.of(desired);
    }

    public ObjectNode merged() {
        ObjectNode merged = live.deepCopy();
        base.shipped().keySet().stream()
                .filter(path -> !desiredHashes.containsKey(path) && liveHashes.containsKey(path) && isUntouched(path))
                .forEach(path -> ObjectValues.remove(merged, path));
        if (live.has("aggregationRule") && !merged.has("aggregationRule")) {
            // Kubernetes had filled these in, and would leave them there.
            merged.remove("rules");
        }
        ObjectValues.of(desired).forEach((path, value) -> {
            if (isUntouched(path)) {
                ObjectValues.put(merged, path, value);
            }
        });
        return merged;
    }

    /** For an object that is created anew: without what the cluster filled in, such as a Service's address. */
    public ObjectNode mergedAsNew() {
        ObjectNode merged = merged();
        base.defaulted().keySet().stream()
                .filter(path -> !desiredHashes.containsKey(path) && isUntouched(path) && !ObjectValues.isMetadata(path))
                .forEach(path -> ObjectValues.remove(merged, path));
        return merged;
    }

    /** The API server accepts that update of a headless Service, and leaves it headless. */
    public boolean givesServiceAnAddress() {
        return JsonTrees.text(live, "/spec/clusterIP").equals("None")
                && JsonTrees.text(merged(), "/spec/clusterIP").isEmpty();
    }

    /** The paths at which somebody's value stays in place of the bundle's. */
    public List<String> overridden() {
        return desiredHashes.keySet().stream()
                .filter(path -> !isUntouched(path) && !hash(desiredHashes, path).equals(hash(liveHashes, path)))
                .toList();
    }

    /** The base for the next merge. It is taken from what the API server stored, which fills in defaults. */
    public Fingerprints after(JsonNode stored) {
        Map<String, String> storedHashes = ValueHashes.of(stored);
        Map<String, String> shipped = new TreeMap<>();
        desiredHashes.forEach((path, hash) -> shipped.put(path, isUntouched(path) ? hash(storedHashes, path) : hash));
        storedHashes.keySet().removeIf(path -> shipped.containsKey(path) || !isUntouched(path));
        return new Fingerprints(ValueHashes.ofManifest(desired), shipped, storedHashes);
    }

    private boolean isUntouched(String path) {
        return hash(liveHashes, path).equals(hash(baseHashes, path));
    }

    private static String hash(Map<String, String> hashes, String path) {
        return hashes.getOrDefault(path, ValueHashes.ABSENT);
    }
}
