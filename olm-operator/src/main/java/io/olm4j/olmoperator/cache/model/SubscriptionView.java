package io.olm4j.olmoperator.cache.model;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.csv.DeploymentPatches;
import io.olm4j.json.JsonTrees;
import io.olm4j.naming.Annotations;
import io.olm4j.naming.Meta;
import org.jspecify.annotations.Nullable;

/**
 * What olm-operator reads of a Subscription. Absent names are empty, and an absent config is a missing node.
 *
 * @param patches null if they cannot be read
 */
public record SubscriptionView(
        Meta meta,
        String packageName,
        String installedCsv,
        String currentCsv,

        String installPlan,
        JsonNode config,
        @Nullable DeploymentPatches patches,
        JsonNode conditions) {

    public static SubscriptionView of(ObjectNode object) {
        return new SubscriptionView(
                Meta.of(object),
                object.at("/spec/name").asText(),
                object.at("/status/installedCSV").asText(),
                object.at("/status/currentCSV").asText(),
                object.at("/status/installPlanRef/name").asText(),
                object.at("/spec/config"),
                DeploymentPatches.tryParse(JsonTrees.annotation(object, Annotations.PATCHES))
                        .orElse(null),
                object.at("/status/conditions"));
    }

    public boolean changesDeployments() {
        return !config.isEmpty() || !DeploymentPatches.NONE.equals(patches);
    }
}
