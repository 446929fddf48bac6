package io.olm4j.api.release;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Required;
import io.olm4j.api.ApiRecord;
import io.olm4j.api.OrEmpty;
import java.util.List;

/** What olm4j cannot mend by itself. */
@ApiRecord
public record ReleaseStatus(
        @JsonPropertyDescription("Objects that are gone and have not been put back.") @OrEmpty
        List<MissingObject> missing,

        @JsonPropertyDescription("Objects that the release no longer has, and that cannot be removed.") @OrEmpty
        List<String> unpruned) {

    public static final ReleaseStatus EMPTY = new ReleaseStatus(List.of(), List.of());

    /** An object that is gone. If {@code changed}, it may have held other values than the bundle's. */
    @ApiRecord
    public record MissingObject(
            @Required ObjectId id,
            @Required boolean changed,
            @Required String message) {}
}
