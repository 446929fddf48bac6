package io.olm4j.catalogoperator.installplan.steps;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.catalogoperator.bundle.model.BundleManifests;
import io.olm4j.json.JsonTrees;
import io.olm4j.naming.Labels;
import io.olm4j.naming.OperatorLabels;
import io.olm4j.resolution.BundleProperties;

/** Labels a new component of an Operator at once, which spares the olm-operator a write for each. */
public final class ComponentLabel {
    private ComponentLabel() {}

    /** Only a ClusterServiceVersion that was resolved from a catalog knows its package, and so its Operator. */
    public static void add(ObjectNode object, StepKind kind, JsonNode csv, String namespace) {
        if (isComponent(object, kind, csv)) {
            BundleProperties.fromAnnotation(csv.at("/metadata/annotations")
                            .path(BundleProperties.ANNOTATION)
                            .asText())
                    .flatMap(properties -> OperatorLabels.of(BundleProperties.packageName(properties), namespace))
                    .ifPresent(label -> JsonTrees.labels(object).put(label, ""));
        }
    }

    private static boolean isComponent(JsonNode object, StepKind kind, JsonNode csv) {
        return switch (kind) {
            case CSV -> true;
            case CRD ->
                !JsonTrees.find(csv.at("/spec/customresourcedefinitions/owned"), "name", JsonTrees.name(object))
                        .isMissingNode();
            case SUBSCRIPTION, COPIED_SECRET, OTHER -> false;
            default ->
                JsonTrees.label(object, Labels.OWNER_KIND).equals(BundleManifests.CSV)
                        || object.at("/metadata/ownerReferences").valueStream().anyMatch(BundleManifests::isCsv);
        };
    }
}
