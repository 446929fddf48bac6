package io.olm4j.catalogoperator.installplan.steps;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.catalogoperator.installplan.checks.CrdUpgrade;
import io.olm4j.json.JsonTrees;
import java.util.List;
import java.util.stream.Stream;

/** Replaces an object's content while keeping what other parties have added to it. */
public final class Replacement {
    private Replacement() {}

    /** The object to write over {@code existing}; it equals {@code existing} if there is nothing to change. */
    public static ObjectNode of(ObjectNode existing, ObjectNode desired) {
        ObjectNode merged = desired.deepCopy();
        merged.set("metadata", existing.path("metadata").deepCopy());
        desired.at("/metadata/labels")
                .forEachEntry((key, value) -> JsonTrees.labels(merged).set(key, value));
        desired.at("/metadata/annotations")
                .forEachEntry((key, value) -> JsonTrees.annotations(merged).set(key, value));
        desired.at("/metadata/ownerReferences").forEach(owner -> JsonTrees.addOwner(merged, owner));
        keep(existing, merged, "status");
        if (JsonTrees.kind(desired).equals(StepKind.SERVICE_ACCOUNT.objectKind())) {
            keep(existing, merged, "automountServiceAccountToken");
            unite(existing, merged, "secrets");
            unite(existing, merged, "imagePullSecrets");
        }
        if (merged.has("aggregationRule") && existing.has("rules")) {
            merged.set("rules", existing.get("rules"));
        }
        return merged;
    }

    /**
     * Keeps the conversion webhook that the olm-operator has set up, if the new ClusterServiceVersion has one for this
     * CRD too. Without it, resources would be served unconverted until the new version is installed.
     */
    public static void keepConversion(ObjectNode existingCrd, ObjectNode crd, JsonNode newCsv) {
        boolean stillConverts = newCsv.at("/spec/webhookdefinitions")
                .valueStream()
                .flatMap(webhook -> webhook.path("conversionCRDs").valueStream())
                .anyMatch(name -> name.asText().equals(JsonTrees.name(crd)));
        if (stillConverts && CrdUpgrade.convertsByWebhook(existingCrd)) {
            JsonTrees.child(crd, "spec").set("conversion", existingCrd.at("/spec/conversion"));
        }
    }

    private static void keep(ObjectNode existing, ObjectNode merged, String field) {
        if (existing.has(field)) {
            merged.putIfAbsent(field, existing.get(field));
        }
    }

    private static void unite(ObjectNode existing, ObjectNode merged, String field) {
        List<JsonNode> all = Stream.concat(
                        existing.path(field).valueStream(), merged.path(field).valueStream())
                .distinct()
                .toList();
        if (!all.isEmpty()) {
            merged.putArray(field).addAll(all);
        }
    }
}
