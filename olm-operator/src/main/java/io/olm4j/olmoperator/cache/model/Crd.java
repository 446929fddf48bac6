package io.olm4j.olmoperator.cache.model;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.csv.PendingVersions;
import io.olm4j.json.JsonTrees;
import io.olm4j.naming.Annotations;
import io.olm4j.naming.Meta;
import java.util.List;

/**
 * A CustomResourceDefinition without its schemas.
 *
 * @param awaitedCsv the one for which it has {@link PendingVersions}; empty if none
 * @param available established, with its names accepted
 * @param installedAlongside the ClusterServiceVersions whose plans wrote it, as {@code namespace/name}
 */
public record Crd(
        Meta meta,
        List<String> versions,
        List<String> servedVersions,
        String awaitedCsv,
        boolean available,
        List<String> installedAlongside,
        JsonNode conversion,

        JsonNode conditions) {

    public static Crd of(ObjectNode object) {
        return new Crd(
                Meta.of(object),
                object.at("/spec/versions")
                        .valueStream()
                        .map(version -> version.path("name").asText())
                        .toList(),
                PendingVersions.versions(object, PendingVersions.SERVED),
                PendingVersions.awaited(object),
                JsonTrees.isTrue(JsonTrees.condition(object, "Established"))
                        && JsonTrees.isTrue(JsonTrees.condition(object, "NamesAccepted")),
                object.at("/metadata/annotations")
                        .propertyStream()
                        .filter(entry -> entry.getKey().startsWith(Annotations.INSTALLED_ALONGSIDE_PREFIX))
                        .map(entry -> entry.getValue().asText())
                        .toList(),
                object.at("/spec/conversion"),
                object.at("/status/conditions"));
    }
}
