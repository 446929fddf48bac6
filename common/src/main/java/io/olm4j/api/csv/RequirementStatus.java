package io.olm4j.api.csv;

import io.fabric8.generator.annotation.Required;
import io.olm4j.api.ApiRecord;
import io.olm4j.api.OrEmpty;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Whether one thing that an operator needs is there. */
@ApiRecord
public record RequirementStatus(
        @Required String group,
        @Required String version,
        @Required String kind,
        @Required String name,
        @Required String status,
        @Required String message,
        @Nullable String uuid,
        @OrEmpty List<Dependent> dependents) {
    public static final String PRESENT = "Present";
    public static final String DEPLOYMENT_FOUND = "DeploymentFound";

    public boolean met() {
        return PRESENT.equals(status) || DEPLOYMENT_FOUND.equals(status);
    }

    /** A part of a requirement, such as one RBAC rule. */
    @ApiRecord
    public record Dependent(
            @Required String group,
            @Required String version,
            @Required String kind,
            @Required String status,
            @Nullable String message,
            @Nullable String uuid) {}
}
