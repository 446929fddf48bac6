package io.olm4j.catalogoperator.installplan.steps;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.json.JsonTrees;
import java.util.List;
import java.util.stream.Stream;

/**
 * Fills in the fields that the ClusterServiceVersion's schema requires and that published bundles leave out. The
 * original OLM writes them as empty, so their authors never noticed.
 */
final class CsvDefaults {
    private CsvDefaults() {}

    static void fill(ObjectNode csv) {
        ObjectNode spec = JsonTrees.child(csv, "spec");
        texts(spec, "displayName");
        texts(spec.path("icon"), "base64data", "mediatype");
        texts(spec.path("relatedImages"), "name", "image");
        texts(spec.path("nativeAPIs"), "group", "version", "kind");
        texts(spec.path("webhookdefinitions"), "generateName");
        texts(spec.at("/install/spec/permissions"), "serviceAccountName");
        texts(spec.at("/install/spec/clusterPermissions"), "serviceAccountName");
        fill(spec.path("installModes"), "supported", spec.booleanNode(false));
        fill(spec.path("cleanup"), "enabled", spec.booleanNode(false));
        for (String side : List.of("owned", "required")) {
            texts(spec.path("apiservicedefinitions").path(side), "group");
            spec.path("apiservicedefinitions").path(side).forEach(CsvDefaults::fillApi);
            spec.path("customresourcedefinitions").path(side).forEach(CsvDefaults::fillApi);
        }
    }

    private static void fillApi(JsonNode api) {
        texts(api, "name", "version", "kind");
        texts(api.path("resources"), "name", "version", "kind");
        Stream.of("specDescriptors", "statusDescriptors", "actionDescriptors")
                .forEach(list -> texts(api.path(list), "path"));
    }

    private static void texts(JsonNode where, String... fields) {
        Stream.of(fields).forEach(field -> fill(where, field, JsonNodeFactory.instance.textNode("")));
    }

    /** {@code where} is an object, a list of them, or absent. */
    private static void fill(JsonNode where, String field, JsonNode empty) {
        if (where.isArray()) {
            where.forEach(item -> fill(item, field, empty));
        } else if (where instanceof ObjectNode object && !object.hasNonNull(field)) {
            object.set(field, empty);
        }
    }
}
