package io.olm4j.cli.catalog;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Kind;
import io.olm4j.catalog.Property;
import io.olm4j.json.JsonTrees;
import java.util.List;
import java.util.Optional;

/**
 * One release as far as it could be read, without the values of its Secrets.
 *
 * @param manifests all of them, unless {@code gap} says why not; then at most a description of the operator
 */
public record BundleContent(String image, List<Property> properties, List<ObjectNode> manifests, Optional<String> gap) {
    public JsonNode csv() {
        return manifests.stream()
                .filter(manifest -> JsonTrees.kind(manifest).equals(Kind.CSV.name()))
                .<JsonNode>map(csv -> csv)
                .findFirst()
                .orElse(MissingNode.getInstance());
    }
}
