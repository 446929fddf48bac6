package io.olm4j.olmoperator.cache.model;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;

/** What olm-operator reads of a Subscription. Absent names are empty, and an absent config is a missing node. */
public record Subscriber(
        Meta meta,
        String packageName,
        String installedCsv,
        String currentCsv,

        String installPlan,
        JsonNode config,
        JsonNode conditions) {

    public static Subscriber of(ObjectNode object) {
        return new Subscriber(
                Meta.of(object),
                object.at("/spec/name").asText(),
                object.at("/status/installedCSV").asText(),
                object.at("/status/currentCSV").asText(),
                object.at("/status/installPlanRef/name").asText(),
                object.at("/spec/config"),
                object.at("/status/conditions"));
    }
}
