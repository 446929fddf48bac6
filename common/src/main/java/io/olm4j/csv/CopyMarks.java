package io.olm4j.csv;

import com.fasterxml.jackson.databind.JsonNode;
import io.olm4j.api.Key;
import io.olm4j.naming.Annotations;
import io.olm4j.naming.Labels;

/** What makes a ClusterServiceVersion count as a copy, which is not installed in the namespace that shows it. */
public final class CopyMarks {

    /** The {@code status.reason} of a copy. */
    public static final String REASON = "Copied";

    private CopyMarks() {}

    /** As for the original OLM, an object that was exported from another namespace is one too. */
    public static boolean isCopy(JsonNode csv) {
        return isMadeByOlm(csv) || !sourceOf(csv).equals(Key.of(csv).namespace());
    }

    /** Only such a copy may be deleted, or taken as proof that there is no operator. */
    public static boolean isMadeByOlm(JsonNode csv) {
        return csv.at("/metadata/labels").has(Labels.COPIED_FROM)
                || csv.at("/status/reason").asText().equals(REASON);
    }

    /** The namespace of its original, or its own if it names none. */
    public static String sourceOf(JsonNode csv) {
        JsonNode metadata = csv.path("metadata");
        return metadata.path("labels")
                .path(Labels.COPIED_FROM)
                .asText(metadata.path("annotations")
                        .path(Annotations.OPERATOR_NAMESPACE)
                        .asText(Key.of(csv).namespace()));
    }
}
