package io.olm4j.olmoperator.operator.model;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.csv.Csv;
import io.olm4j.json.JsonTrees;
import io.olm4j.naming.Meta;
import io.olm4j.naming.OperatorLabels;
import io.olm4j.olmoperator.cache.model.SubscriptionView;
import java.util.Comparator;
import java.util.List;

/** The name, label and status of an Operator. */
public final class OperatorView {

    private static final List<String> CONDITION_FIELDS =
            List.of("type", "status", "reason", "message", "lastUpdateTime", "lastTransitionTime");
    private static final Comparator<OperatorComponent> ORDER = Comparator.comparing(
                    (OperatorComponent part) -> part.kind().name())
            .thenComparing(part -> part.kind().apiVersion())
            .thenComparing(part -> part.meta().key());

    private OperatorView() {}

    public static String labelFor(String operator) {
        return OperatorLabels.of(operator);
    }

    /** Empty if the package's name cannot be part of an object's. */
    public static List<String> labelFor(SubscriptionView subscription) {
        return OperatorLabels.of(
                        subscription.packageName(), subscription.meta().key().namespace())
                .stream()
                .toList();
    }

    public static List<String> labelsOf(Meta meta) {
        return meta.labels().keySet().stream()
                .filter(OperatorLabels::namesAnOperator)
                .toList();
    }

    /** A new object of an operator's, with the labels that it would otherwise need another write to get. */
    public static ObjectNode adopted(ObjectNode object, Csv owner) {
        ObjectNode labelled = object.deepCopy();
        labelsOf(owner.meta())
                .forEach(label -> labelled.withObject("/metadata/labels").put(label, ""));
        return labelled;
    }

    /** The Operator that a label brings into being. */
    public static Key named(String label) {
        return Key.clusterScoped(label.substring(OperatorLabels.PREFIX.length()));
    }

    public static ObjectNode status(String label, List<OperatorComponent> parts) {
        ObjectNode status = JsonTrees.object();
        ObjectNode components = status.putObject("components");
        components
                .putObject("labelSelector")
                .putArray("matchExpressions")
                .addObject()
                .put("key", label)
                .put("operator", "Exists");
        parts.stream()
                .sorted(ORDER)
                .forEach(part -> components.withArrayProperty("refs").add(reference(part)));
        return status;
    }

    private static ObjectNode reference(OperatorComponent part) {
        Key key = part.meta().key();
        ObjectNode reference = JsonTrees.object()
                .put("apiVersion", part.kind().apiVersion())
                .put("kind", part.kind().name())
                .put("name", key.name());
        if (!key.namespace().isEmpty()) {
            reference.put("namespace", key.namespace());
        }
        for (JsonNode condition : part.conditions()) {
            ObjectNode shown = JsonTrees.object();
            CONDITION_FIELDS.forEach(
                    field -> shown.put(field, condition.path(field).asText("")));
            shown.removeIf(value -> value.asText().isEmpty());
            if (shown.has("type") && shown.has("status")) {
                reference.withArrayProperty("conditions").add(shown);
            }
        }
        return reference;
    }
}
