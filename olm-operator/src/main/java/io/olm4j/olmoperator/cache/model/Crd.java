package io.olm4j.olmoperator.cache.model;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.json.JsonTrees;
import io.olm4j.naming.Annotations;
import java.util.List;

/**
 * A CustomResourceDefinition without its schemas.
 *
 * @param available established, with its names accepted
 * @param installedAlongside the ClusterServiceVersions whose plans wrote it, as {@code namespace/name}
 */
public record Crd(
        Meta meta,
        List<String> servedVersions,
        boolean available,
        List<String> installedAlongside,
        JsonNode conversion,

        JsonNode conditions) {

    public static Crd of(ObjectNode object) {
        return new Crd(
                Meta.of(object),
                object.at("/spec/versions")
                        .valueStream()
                        .filter(version -> version.path("served").asBoolean())
                        .map(version -> version.path("name").asText())
                        .toList(),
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
