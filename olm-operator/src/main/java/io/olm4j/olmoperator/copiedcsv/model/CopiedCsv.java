package io.olm4j.olmoperator.copiedcsv.model;

import com.fasterxml.jackson.databind.JsonNode;
import io.olm4j.api.Key;
import io.olm4j.api.SharedNames;
import io.olm4j.csv.CopyMarks;
import io.olm4j.json.JsonTrees;
import java.util.UUID;

/**
 * All that is kept in memory of a copied ClusterServiceVersion. There may be tens of thousands, so the uid and the
 * resource version are kept as numbers and not as text.
 *
 * @param source the namespace of its original
 * @param madeByOlm false if only its annotations make it a copy, as when somebody has applied an exported object
 */
public record CopiedCsv(Key key, UUID uid, long version, String source, boolean madeByOlm, boolean deleting) {
    public static CopiedCsv of(JsonNode csv) {
        JsonNode metadata = csv.path("metadata");

        return new CopiedCsv(
                Key.of(csv),
                UUID.fromString(metadata.path("uid").asText()),
                JsonTrees.resourceVersion(csv),
                SharedNames.of(CopyMarks.sourceOf(csv)),
                CopyMarks.isMadeByOlm(csv),
                metadata.has("deletionTimestamp"));
    }

    public Key original() {
        return new Key(source, key.name());
    }
}
