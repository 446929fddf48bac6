package io.olm4j.api;

import io.fabric8.generator.annotation.Min;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A condition in Kubernetes' standard shape. */
@ApiRecord
public record Condition(
        @Required @Size(max = 316) @Pattern(Condition.TYPE_SYNTAX)
        String type,

        @Required @Pattern(Condition.STATUS_SYNTAX) String status,

        @Required @Size(min = 1, max = 1024) @Pattern(Condition.REASON_SYNTAX)
        String reason,

        @Required @Size(max = Condition.MAX_MESSAGE_LENGTH) String message,
        @Min(0) @Nullable Long observedGeneration,
        @Required @Timestamp @Nullable Instant lastTransitionTime) {

    public static final String TRUE = "True";
    public static final String FALSE = "False";
    public static final int MAX_MESSAGE_LENGTH = 32_768;

    public static final String TYPE_SYNTAX =
            "^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$";
    public static final String STATUS_SYNTAX = "^(True|False|Unknown)$";
    public static final String REASON_SYNTAX = "^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$";

    public boolean holds() {
        return TRUE.equals(status);
    }

    public static Optional<Condition> find(List<Condition> conditions, String type) {
        return conditions.stream()
                .filter(condition -> condition.type.equals(type))
                .findFirst();
    }
}
