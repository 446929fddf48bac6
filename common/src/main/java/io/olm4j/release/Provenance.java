package io.olm4j.release;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.release.Release;
import io.olm4j.json.JsonTrees;
import io.olm4j.naming.Hashes;
import java.util.List;
import java.util.Map;

/**
 * The label by which an object says which release it was made for. It outlasts what a record cannot: a restore from a
 * backup, which changes every uid, and the deletion of the release's namespace.
 */
public record Provenance(String label) {
    public static final String PREFIX = "olm4j.io/package-";
    private static final String CREATED = "created";

    public static Provenance of(String namespace, String packageName) {
        return new Provenance(PREFIX + Hashes.base62(namespace + "/" + packageName));
    }

    public static Provenance of(Release release) {
        return of(release.getMetadata().getNamespace(), release.spec().packageName());
    }

    /** Of all the releases that have labelled the object, as theirs or only as written to. */
    public static List<Provenance> on(JsonNode object) {
        return object.at("/metadata/labels")
                .propertyStream()
                .map(Map.Entry::getKey)
                .filter(key -> key.startsWith(PREFIX))
                .map(Provenance::new)
                .toList();
    }

    public void mark(ObjectNode object) {
        JsonTrees.labels(object).put(label, CREATED);
    }

    public boolean created(JsonNode object) {
        return JsonTrees.label(object, label).equals(CREATED);
    }
}
