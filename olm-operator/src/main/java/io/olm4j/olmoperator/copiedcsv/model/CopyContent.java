package io.olm4j.olmoperator.copiedcsv.model;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.csv.CopyMarks;
import io.olm4j.csv.Csv;
import io.olm4j.json.JsonTrees;
import io.olm4j.naming.Labels;
import io.olm4j.naming.OperatorLabels;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What a copied ClusterServiceVersion shows. A copy is written only when this differs from what it should show.
 *
 * @param spec as JSON text, which all copies share and which is sent without being parsed
 */
public record CopyContent(Map<String, String> labels, Map<String, String> annotations, String spec, ObjectNode status) {
    private static final String UPDATE_TIME = "lastUpdateTime";

    /** The content for the copies of an original, whose status is given as a tree to keep. */
    public static CopyContent wantedFor(Csv original, ObjectNode status) {
        Map<String, String> labels = new HashMap<>(original.meta().labels());
        labels.keySet().removeIf(label -> label.startsWith(OperatorLabels.PREFIX));
        labels.put(Labels.COPIED_FROM, original.namespace());
        Map<String, String> annotations = new HashMap<>(original.annotations());
        annotations.remove(Csv.TARGETS);
        status.put("reason", CopyMarks.REASON)
                .put(
                        "message",
                        "The operator is running in " + original.namespace() + " but is managing this namespace");
        return new CopyContent(labels, annotations, original.specJson(), status);
    }

    public static CopyContent shownBy(ObjectNode copy) {
        return new CopyContent(
                JsonTrees.textMap(copy.at("/metadata/labels")),
                JsonTrees.textMap(copy.at("/metadata/annotations")),
                copy.path("spec").toString(),
                copy.withObjectProperty("status"));
    }

    /** The API server writes keys in order, so equal specs have equal text. */
    public boolean hasBodyOf(CopyContent other) {
        return labels.equals(other.labels) && annotations.equals(other.annotations) && spec.equals(other.spec);
    }

    /** Neither a newer time alone nor an empty part is worth a write to every namespace. */
    public boolean hasStatusOf(CopyContent other) {
        return couldHaveBeenUpdatedAt(JsonTrees.instant(other.status.path(UPDATE_TIME)))
                && Stream.concat(status.propertyStream(), other.status.propertyStream())
                        .filter(field -> !field.getKey().equals(UPDATE_TIME))
                        .filter(field -> field.getValue().isValueNode()
                                || !field.getValue().isEmpty())
                        .allMatch(field -> status.path(field.getKey()).equals(other.status.path(field.getKey())));
    }

    /** A copy's time may lag, but one from before the present phase, or from the future, was put there by an edit. */
    private boolean couldHaveBeenUpdatedAt(Instant shown) {
        Instant latest = JsonTrees.instant(status.path(UPDATE_TIME));
        return shown.equals(latest)
                || (shown.isBefore(latest) && !shown.isBefore(JsonTrees.instant(status.path("lastTransitionTime"))));
    }

    /** The object without its status, which takes a request of its own. */
    public ObjectNode body(Key key) {
        ObjectNode body = Kind.CSV.blank(key).putRawValue("spec", new RawValue(spec));
        ObjectNode metadata = body.withObjectProperty("metadata");
        metadata.set("labels", JsonTrees.object(labels));
        metadata.set("annotations", JsonTrees.object(annotations));
        return body;
    }
}
