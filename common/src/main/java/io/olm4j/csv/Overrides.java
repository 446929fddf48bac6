package io.olm4j.csv;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;

/**
 * What an administrator changes in an operator's Deployments.
 *
 * @param config the Subscription's {@code spec.config}, or a missing node
 */
public record Overrides(JsonNode config, DeploymentPatches patches) {
    public static final Overrides NONE = new Overrides(MissingNode.getInstance(), DeploymentPatches.NONE);

    public boolean isEmpty() {
        return config.isEmpty() && patches.entries().isEmpty();
    }
}
