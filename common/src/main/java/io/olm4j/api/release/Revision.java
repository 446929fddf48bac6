package io.olm4j.api.release;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Required;
import io.olm4j.api.ApiRecord;

/** One bundle that was installed, and where to get it again. What is not known is empty. */
@ApiRecord
public record Revision(
        @JsonPropertyDescription("The name of its ClusterServiceVersion.") @Required
        String csv,

        @Required String version,

        @JsonPropertyDescription("Installing, Succeeded or Failed. Once it has succeeded, it stays so.") @Required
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
        String serviceAccount) {

    public static final String INSTALLING = "Installing";
    public static final String SUCCEEDED = "Succeeded";
    public static final String FAILED = "Failed";

    public boolean hasSucceeded() {
        return outcome.equals(SUCCEEDED);
    }

    public Revision withOutcome(String newOutcome) {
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
                serviceAccount);
    }
}
