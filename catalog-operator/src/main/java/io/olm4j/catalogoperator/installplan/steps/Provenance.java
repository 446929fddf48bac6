package io.olm4j.catalogoperator.installplan.steps;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.json.JsonTrees;
import io.olm4j.naming.Hashes;
import java.util.List;
import java.util.Map;

/**
 * The label by which an object without an owner says that a package's plans in a namespace created it, or only updated
 * it. The plans cannot be asked later: old ones expire, and a deletion in the foreground takes the rest first.
 */
public record Provenance(String label) {

    private static final String PREFIX = "olm4j.io/package-";
    private static final String CREATED = "created";
    private static final String UPDATED = "updated";

    public static Provenance of(String namespace, String packageName) {
        return new Provenance(PREFIX + Hashes.base62(namespace + "/" + packageName));
    }

    /** Of all the packages that have written the object. */
    public static List<Provenance> on(JsonNode object) {
        return object.at("/metadata/labels")
                .propertyStream()
                .map(Map.Entry::getKey)
                .filter(key -> key.startsWith(PREFIX))
                .map(Provenance::new)
                .toList();
    }

    /** Labels an object that is about to be written over {@code existing}, which is a missing node if it is new. */
    public void mark(ObjectNode desired, JsonNode existing) {
        on(desired).forEach(shipped -> JsonTrees.labels(desired).remove(shipped.label));
        if (desired.at("/metadata/ownerReferences").isEmpty()) {
            JsonTrees.labels(desired).put(label, existing.isMissingNode() || created(existing) ? CREATED : UPDATED);
        }
    }

    public boolean created(JsonNode object) {
        return JsonTrees.label(object, label).equals(CREATED);
    }

    /** Selects what the package's plans created. */
    public String selector() {
        return label + "=" + CREATED;
    }
}
