package io.olm4j.olmoperator.copiedcsv.model;

import com.fasterxml.jackson.databind.JsonNode;
import io.olm4j.api.Key;
import io.olm4j.csv.Csv;
import io.olm4j.naming.Annotations;
import io.olm4j.naming.Labels;

/**
 * All that is kept in memory of a copied ClusterServiceVersion.
 *
 * @param source the namespace of its original
 * @param madeByOlm false if only its annotations make it a copy, as when somebody has applied an exported object
 */
public record CopiedCsv(Key key, String uid, String version, String source, boolean madeByOlm, boolean deleting) {
    public static CopiedCsv of(JsonNode csv) {
        JsonNode metadata = csv.path("metadata");
        JsonNode label = metadata.path("labels").path(Labels.COPIED_FROM);
        return new CopiedCsv(
                Key.of(csv),
                metadata.path("uid").asText(),
                metadata.path("resourceVersion").asText(),
                label.asText(metadata.path("annotations")
                        .path(Annotations.OPERATOR_NAMESPACE)
                        .asText()),
                label.isTextual() || csv.at("/status/reason").asText().equals(Csv.COPIED),
                metadata.has("deletionTimestamp"));
    }

    public Key original() {
        return new Key(source, key.name());
    }
}
