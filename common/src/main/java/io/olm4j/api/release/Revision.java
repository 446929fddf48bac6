package io.olm4j.api.release;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Required;
import io.olm4j.api.ApiRecord;
import io.olm4j.api.Timestamp;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** One bundle that was installed, and where to get it again. What is not known is empty. */
@ApiRecord
public record Revision(
        @JsonPropertyDescription("The name of its ClusterServiceVersion.") @Required
        String csv,

        @Required String version,

        @JsonPropertyDescription(
                "Installing, Succeeded, Failed or RolledBack. Once it has succeeded, only a rollback changes that.")
        @Required
        String outcome,

        @Required String catalogNamespace,
        @Required String catalog,

        @JsonPropertyDescription("The bundle's image. Empty if the catalog holds the manifests.") @Required
        String image,

        @JsonPropertyDescription("The SHA-256 of the bundle's manifests.") @Required
        String digest,

        @JsonPropertyDescription("The bundle's properties, as JSON.") @Required
        String properties,

        @JsonPropertyDescription("The InstallPlan that last wrote it.") @Required
        String installPlan,

        @JsonPropertyDescription("The ServiceAccount whose rights bounded the install.") @Required
        String serviceAccount,

        @JsonPropertyDescription("When it first succeeded.") @Timestamp @Nullable
        Instant succeededAt,

        @JsonPropertyDescription("Why it was rolled back.") @Nullable
        String failure,

        @JsonPropertyDescription("The Subscription's annotation olm4j.io/retry as it was at that rollback.") @Nullable
        String retry) {

    public static final String INSTALLING = "Installing";
    public static final String SUCCEEDED = "Succeeded";
    public static final String FAILED = "Failed";
    public static final String ROLLED_BACK = "RolledBack";

    public boolean hasSucceeded() {
        return outcome.equals(SUCCEEDED);
    }

    public boolean wasRolledBack() {
        return outcome.equals(ROLLED_BACK);
    }

    public Revision failed() {
        return with(FAILED, null, null, null);
    }

    public Revision succeeded(@Nullable Instant time) {
        return with(SUCCEEDED, time, null, null);
    }

    public Revision rolledBack(@Nullable String cause, String retryValue) {
        return with(ROLLED_BACK, null, cause, retryValue);
    }

    public Revision withOutcomeOf(Revision other) {
        return with(other.outcome, other.succeededAt, other.failure, other.retry);
    }

    private Revision with(
            String newOutcome, @Nullable Instant time, @Nullable String cause, @Nullable String retryValue) {
        return new Revision(
                csv,
                version,
                newOutcome,
                catalogNamespace,
                catalog,
                image,
                digest,
                properties,
                installPlan,
                serviceAccount,
                time,
                cause,
                retryValue);
    }
}
