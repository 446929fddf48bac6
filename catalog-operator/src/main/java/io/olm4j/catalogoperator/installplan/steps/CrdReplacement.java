package io.olm4j.catalogoperator.installplan.steps;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.catalogoperator.installplan.checks.CrdUpgrade;
import io.olm4j.json.JsonTrees;
import io.olm4j.naming.Annotations;

/** The CRD to write, with the labels, annotations and owners that others have given the one in the cluster. */
public final class CrdReplacement {
    private CrdReplacement() {}

    /**
     * The conversion webhook that the olm-operator has set up stays if the new ClusterServiceVersion has one for this
     * CRD too. Without it, resources would be served unconverted until the new version is installed.
     */
    public static ObjectNode of(ObjectNode current, ObjectNode desired, JsonNode csv) {
        ObjectNode next = desired.objectNode().setAll(desired);
        next.set("metadata", current.path("metadata").deepCopy());
        next.set("status", current.path("status"));
        desired.at("/metadata/labels").forEachEntry(JsonTrees.labels(next)::set);
        desired.at("/metadata/annotations").forEachEntry(JsonTrees.annotations(next)::set);
        JsonTrees.annotations(next).remove(Annotations.ADOPT);
        if (convertsFor(csv, JsonTrees.name(desired)) && CrdUpgrade.convertsByWebhook(current)) {
            ObjectNode spec = next.objectNode().setAll(JsonTrees.child(next, "spec"));
            next.set("spec", spec.set("conversion", current.at("/spec/conversion")));
        }
        return next;
    }

    public static boolean convertsFor(JsonNode csv, String crd) {
        return csv.at("/spec/webhookdefinitions")
                .valueStream()
                .flatMap(webhook -> webhook.path("conversionCRDs").valueStream())
                .anyMatch(name -> name.asText().equals(crd));
    }
}
