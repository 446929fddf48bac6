package io.olm4j.catalogoperator.installplan;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.api.release.ObjectId;
import io.olm4j.catalogoperator.bundle.model.GzipData;
import io.olm4j.controller.ResourceClient;
import io.olm4j.json.JsonTrees;
import io.olm4j.naming.Hashes;
import java.util.Optional;

/**
 * Deletes and creates an object whose immutable fields change. In between it lies in a Secret of the global namespace,
 * where no tenant can forge it, so that a crash loses nobody's values.
 */
record ObjectRecreator(ResourceClient own, String globalNamespace) {
    private static final String KEY = "object.json.gz";

    /** What an object held when a recreation was cut short after deleting it. It has no resource version. */
    Optional<ObjectNode> interrupted(ObjectId id) {
        return own.get(Kind.SECRET, copyOf(id))
                .flatMap(secret -> GzipData.read(secret, KEY))
                .map(JsonTrees::parseObject);
    }

    static boolean isInterrupted(JsonNode object) {
        return !object.path("metadata").has("resourceVersion");
    }

    /** Nothing is deleted unless the API server would take {@code next} as a new object. */
    ObjectNode recreate(ResourceClient writer, ObjectId id, ObjectNode live, ObjectNode next) {
        ObjectNode fresh = JsonTrees.asNew(next);
        if (!isInterrupted(live)) {
            ObjectNode trial = withoutUniqueValues(fresh);
            writer.checkCreation(id.type(), trial);
            keepCopy(id, live);
            writer.deleteUnchanged(id.type(), id.key(), JsonTrees.text(live, "/metadata/resourceVersion"));
            if (writer.isDryRun()) {
                return next;
            }
        }
        ObjectNode stored = writer.create(id.type(), fresh);
        dropCopy(id);
        return stored;
    }

    void dropCopy(ObjectId id) {
        if (!own.isDryRun()) {
            own.delete(Kind.SECRET, copyOf(id));
        }
    }

    private void keepCopy(ObjectId id, ObjectNode live) {
        ObjectNode copy = JsonTrees.asNew(live);
        JsonTrees.metadata(copy).put("uid", JsonTrees.uid(live));
        ObjectNode secret = Kind.SECRET.blank(copyOf(id)).set("data", GzipData.of(KEY, copy.toString()));
        JsonTrees.annotations(secret).put("olm4j.io/copy-of", id.toString());
        dropCopy(id);
        own.create(Kind.SECRET, secret);
    }

    /** Without what the object that is still there holds, and only one may. */
    private static ObjectNode withoutUniqueValues(ObjectNode object) {
        ObjectNode trial = object.deepCopy().without("globalDefault");
        trial.at("/spec/ports").findParents("nodePort").forEach(port -> ((ObjectNode) port).remove("nodePort"));
        return trial;
    }

    private Key copyOf(ObjectId id) {
        return new Key(
                globalNamespace,
                "olm4j-recreating-" + Hashes.sha256(id.toString().getBytes(UTF_8)));
    }
}
