package io.olm4j.api.release;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Required;
import io.olm4j.api.ApiRecord;
import io.olm4j.api.OrEmpty;
import java.util.Map;

/** Hashes that tell the values which olm4j wrote from those which somebody has changed or added since. */
@ApiRecord
public record Fingerprints(
        @JsonPropertyDescription("Of the whole manifest, without its labels and annotations.") @Required
        String manifest,

        @JsonPropertyDescription("Of each value that the bundle shipped, by its path.") @OrEmpty
        Map<String, String> shipped,

        @JsonPropertyDescription("Of each value that the cluster added when it stored those.") @OrEmpty
        Map<String, String> defaulted) {

    public static final Fingerprints NONE = new Fingerprints("", Map.of(), Map.of());
}
