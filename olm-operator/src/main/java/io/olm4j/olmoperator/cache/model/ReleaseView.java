package io.olm4j.olmoperator.cache.model;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.controller.Kind;
import io.olm4j.json.JsonTrees;
import java.util.List;

/**
 * What olm-operator reads of a Release.
 *
 * @param config the Subscription's as it last was, or a missing node
 * @param priorityClasses the names of those that it has
 */
public record ReleaseView(List<String> csvs, JsonNode config, List<String> priorityClasses) {
    public static ReleaseView of(ObjectNode release) {
        return new ReleaseView(
                release.at("/spec/revisions").findValuesAsText("csv"),
                release.at("/spec/config"),
                release.at("/spec/objects")
                        .valueStream()
                        .map(object -> object.path("id"))
                        .filter(id -> JsonTrees.kind(id).equals(Kind.PRIORITY_CLASS.name()))
                        .map(id -> JsonTrees.text(id, "/name"))
                        .toList());
    }
}
