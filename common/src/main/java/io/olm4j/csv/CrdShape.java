package io.olm4j.csv;

import com.fasterxml.jackson.databind.JsonNode;
import io.olm4j.json.JsonTrees;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** What a CRD lets people say: its served versions, their fields, and the values that those enumerate. */
public record CrdShape(Set<String> features) {
    public static CrdShape of(JsonNode crd) {
        Set<String> features = new TreeSet<>();
        for (JsonNode version : crd.at("/spec/versions")) {
            if (version.path("served").asBoolean()) {
                collect(version.at("/schema/openAPIV3Schema"), JsonTrees.text(version, "/name"), features);
            }
        }
        return new CrdShape(features);
    }

    public List<String> beyond(CrdShape other) {
        return features.stream()
                .filter(feature -> !other.features.contains(feature))
                .toList();
    }

    private static void collect(JsonNode schema, String path, Set<String> features) {
        features.add(path);
        schema.path("enum").forEach(value -> features.add(path + "=" + value));
        schema.path("properties").forEachEntry((name, field) -> collect(field, path + "." + name, features));
        if (schema.has("items")) {
            collect(schema.path("items"), path + "[]", features);
        }
        if (schema.has("additionalProperties")
                || schema.path("x-kubernetes-preserve-unknown-fields").asBoolean()) {
            collect(schema.path("additionalProperties"), path + ".*", features);
        }
    }
}
