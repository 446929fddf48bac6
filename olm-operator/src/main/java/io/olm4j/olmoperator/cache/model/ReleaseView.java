package io.olm4j.olmoperator.cache.model;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Kind;
import io.olm4j.csv.DeploymentOverrides;
import io.olm4j.csv.DeploymentPatches;
import io.olm4j.json.JsonTrees;
import java.util.List;

/**
 * What olm-operator reads of a Release.
 *
 * @param overrides the Subscription's as they last were
 * @param priorityClasses the names of those that it has
 */
public record ReleaseView(List<String> csvs, DeploymentOverrides overrides, List<String> priorityClasses) {
    public static ReleaseView of(ObjectNode release) {
        return new ReleaseView(
                release.at("/spec/revisions").findValuesAsText("csv"),
                new DeploymentOverrides(
                        release.at("/spec/config"),
                        DeploymentPatches.tryParse(JsonTrees.text(release, "/spec/patches"))
                                .orElse(DeploymentPatches.NONE)),
                release.at("/spec/objects")
                        .valueStream()
                        .map(object -> object.path("id"))
                        .filter(id -> JsonTrees.kind(id).equals(Kind.PRIORITY_CLASS.name()))
                        .map(id -> JsonTrees.text(id, "/name"))
                        .toList());
    }
}
