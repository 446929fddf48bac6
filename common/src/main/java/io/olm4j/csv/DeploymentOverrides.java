package io.olm4j.csv;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.olm4j.policy.ImageRules;

/**
 * What an administrator changes in an operator's Deployments.
 *
 * @param config the Subscription's {@code spec.config}, or a missing node
 */
public record DeploymentOverrides(JsonNode config, DeploymentPatches patches, ImageRules images) {
    public static final DeploymentOverrides NONE =
            new DeploymentOverrides(MissingNode.getInstance(), DeploymentPatches.NONE);

    public DeploymentOverrides(JsonNode config, DeploymentPatches patches) {
        this(config, patches, ImageRules.NONE);
    }

    public DeploymentOverrides under(ImageRules rules) {
        return new DeploymentOverrides(config, patches, rules);
    }

    /** Whether the Subscription changes nothing. */
    public boolean isEmpty() {
        return config.isEmpty() && patches.entries().isEmpty();
    }
}
