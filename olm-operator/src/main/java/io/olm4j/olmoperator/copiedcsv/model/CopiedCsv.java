package io.olm4j.olmoperator.copiedcsv.model;

import com.fasterxml.jackson.databind.JsonNode;
import io.olm4j.api.Key;
import io.olm4j.api.SharedNames;
import io.olm4j.csv.CopyMarks;

/**
 * All that is kept in memory of a copied ClusterServiceVersion.
 *
 * @param source the namespace of its original
 * @param madeByOlm false if only its annotations make it a copy, as when somebody has applied an exported object
 */
public record CopiedCsv(Key key, String uid, String version, String source, boolean madeByOlm, boolean deleting) {
    public static CopiedCsv of(JsonNode csv) {
        JsonNode metadata = csv.path("metadata");

        return new CopiedCsv(
                Key.of(csv),
                metadata.path("uid").asText(),
                metadata.path("resourceVersion").asText(),
                SharedNames.of(CopyMarks.sourceOf(csv)),
                CopyMarks.isMadeByOlm(csv),
                metadata.has("deletionTimestamp"));
    }

    public Key original() {
        return new Key(source, key.name());
    }
}
