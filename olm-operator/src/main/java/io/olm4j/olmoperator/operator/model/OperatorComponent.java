package io.olm4j.olmoperator.operator.model;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.olm4j.api.Condition;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.csv.Csv;
import io.olm4j.json.JsonTrees;
import io.olm4j.naming.Meta;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** An object that may belong to an installed operator, with its {@code status.conditions}. */
public record OperatorComponent(Kind kind, Meta meta, JsonNode conditions) {
    /** A ClusterServiceVersion shows its phase as its only condition. */
    public static OperatorComponent of(Csv csv) {
        ArrayNode conditions = JsonTrees.array(List.of());
        var status = csv.status();
        if (status.phase() != null) {
            conditions
                    .addObject()
                    .put("type", status.phase().toString())
                    .put("status", Condition.TRUE)
                    .put("reason", status.reason())
                    .put("message", status.message())
                    .put("lastUpdateTime", Objects.toString(status.lastUpdateTime(), ""))
                    .put("lastTransitionTime", Objects.toString(status.lastTransitionTime(), ""));
        }
        return new OperatorComponent(Kind.CSV, csv.meta(), conditions);
    }

    public static OperatorComponent of(Kind kind, JsonNode object) {
        return new OperatorComponent(kind, Meta.of(object), object.at("/status/conditions"));
    }

    public static OperatorComponent withoutConditions(Kind kind, Meta meta) {
        return new OperatorComponent(kind, meta, MissingNode.getInstance());
    }

    /** The ClusterServiceVersions that own it, by reference or by labels. */
    public List<Key> owners() {
        return Stream.concat(meta.owningCsvs().stream(), meta.labelledCsv().stream())
                .distinct()
                .toList();
    }

    /** The keys of its labels that make it a component of an Operator. */
    public List<String> operatorLabels() {
        return OperatorView.labelsOf(meta);
    }
}
