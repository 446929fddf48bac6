package io.olm4j.catalogoperator.installplan.steps;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.csv.PendingVersions;
import io.olm4j.json.JsonTrees;
import io.olm4j.naming.Annotations;
import java.util.List;

/** The CRD to write, with the labels, annotations and owners that others have given the one in the cluster. */
public final class CrdReplacement {
    private CrdReplacement() {}

    /**
     * If the new ClusterServiceVersion converts this CRD, the conversion and the versions in use stay as they are until its
     * pods answer. Otherwise resources would be refused meanwhile, or be stored unconverted.
     */
    public static ObjectNode of(ObjectNode current, ObjectNode desired, JsonNode csv, Key csvKey) {
        ObjectNode next = desired.objectNode().setAll(desired);
        next.set("metadata", current.path("metadata").deepCopy());
        next.set("status", current.path("status"));
        desired.at("/metadata/labels").forEachEntry(JsonTrees.labels(next)::set);
        desired.at("/metadata/annotations").forEachEntry(JsonTrees.annotations(next)::set);
        JsonTrees.annotations(next).remove(List.of(Annotations.ADOPT, PendingVersions.ANNOTATION));
        if (convertsFor(csv, JsonTrees.name(desired))) {
            next.set(
                    "spec", JsonTrees.child(next, "spec").deepCopy().set("conversion", current.at("/spec/conversion")));
            PendingVersions.postpone(next, current, csvKey);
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
