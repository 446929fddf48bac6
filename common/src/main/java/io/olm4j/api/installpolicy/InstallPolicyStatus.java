package io.olm4j.api.installpolicy;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Required;
import io.olm4j.api.ApiRecord;
import io.olm4j.api.Condition;
import io.olm4j.api.OrEmpty;
import java.util.List;

/** Whether a policy can be understood, and what runs against it. */
@ApiRecord
public record InstallPolicyStatus(
        @JsonPropertyDescription("Valid and Compliant.") @OrEmpty
        List<Condition> conditions,

        @JsonPropertyDescription("The first 500 operators that run although the policy would not install them.")
        @OrEmpty
        List<Violation> violations) {

    public static final InstallPolicyStatus EMPTY = new InstallPolicyStatus(List.of(), List.of());

    /** An installed operator, by its ClusterServiceVersion, and what the policy has against it. */
    @ApiRecord
    public record Violation(
            @Required String namespace,
            @Required String csv,
            @Required String message) {}
}
