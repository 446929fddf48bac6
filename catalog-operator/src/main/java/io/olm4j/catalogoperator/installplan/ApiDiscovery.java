package io.olm4j.catalogoperator.installplan;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.olm4j.catalog.GroupVersionKind;
import io.olm4j.catalogoperator.installplan.checks.ClusterFit;
import io.olm4j.controller.ResourceClient;
import io.olm4j.json.JsonTrees;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Asks the API server what it is and what it serves, each thing once. Neither can be watched, so it is short-lived. */
final class ApiDiscovery implements ClusterFit.Cluster {
    private final ResourceClient api;
    private final Map<String, JsonNode> documents = new HashMap<>();

    ApiDiscovery(ResourceClient api) {
        this.api = api;
    }

    /** Whether the text may go into a path. */
    static boolean isApiVersion(String text) {
        return text.matches("([a-z0-9][-a-z0-9.]*/)?[a-z0-9]+");
    }

    @Override
    public String version() {
        return JsonTrees.text(document("/version"), "/gitVersion");
    }

    @Override
    public boolean serves(GroupVersionKind wanted) {
        String apiVersion = wanted.group().isEmpty() ? wanted.version() : wanted.group() + "/" + wanted.version();
        return isApiVersion(apiVersion) && resource(apiVersion, wanted.kind()).isPresent();
    }

    Optional<JsonNode> resource(String apiVersion, String kind) {
        return document((apiVersion.contains("/") ? "/apis/" : "/api/") + apiVersion)
                .path("resources")
                .valueStream()
                .filter(served -> JsonTrees.kind(served).equals(kind)
                        && !JsonTrees.text(served, "/name").contains("/"))
                .findFirst();
    }

    private JsonNode document(String path) {
        return documents.computeIfAbsent(
                path, _ -> api.get(path).map(JsonNode.class::cast).orElse(MissingNode.getInstance()));
    }
}
