package io.olm4j.cli.doctor;

import static io.olm4j.json.JsonTrees.text;

import com.fasterxml.jackson.databind.JsonNode;
import io.olm4j.json.JsonTrees;
import io.olm4j.version.Version;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Holds a release against a version of Kubernetes. */
record KubeVersionFit(Version target, List<RemovedApi> removed) {
    private static final String MAXIMUM = "operatorhub.io/ui-metadata-max-k8s-version";

    static KubeVersionFit of(Version target) throws IOException {
        return new KubeVersionFit(target, RemovedApi.upTo(target.minor()));
    }

    /** None if it fits. */
    List<String> obstacles(List<? extends JsonNode> manifests) {
        List<String> found = new ArrayList<>();
        List<JsonNode> rules = new ArrayList<>();
        for (JsonNode manifest : manifests) {
            gone(text(manifest, "/apiVersion"), JsonTrees.kind(manifest))
                    .ifPresent(api -> found.add("it ships " + JsonTrees.name(manifest) + " as " + api));
            manifest.at("/spec/nativeAPIs")
                    .forEach(api -> gone(text(api, "/group") + "/" + text(api, "/version"), JsonTrees.kind(api))
                            .ifPresent(what -> found.add("it requires " + what)));
            String maximum = JsonTrees.annotation(manifest, MAXIMUM);
            if (Version.parseLenient(maximum)
                    .filter(limit -> limit.major() == target.major() && limit.minor() < target.minor())
                    .isPresent()) {
                found.add("it declares Kubernetes " + maximum + " as its maximum");
            }
            manifest.path("rules").forEach(rules::add);
            manifest.at("/spec/install/spec/permissions")
                    .forEach(permission -> permission.path("rules").forEach(rules::add));
            manifest.at("/spec/install/spec/clusterPermissions")
                    .forEach(permission -> permission.path("rules").forEach(rules::add));
        }
        // Many operators ask for a resource in its old and its new group, and use whichever is there.
        removed.stream()
                .filter(api -> !api.resource().isEmpty() && grants(rules, api.group(), api.resource(), false))
                .filter(api -> api.successor().isEmpty() || !grants(rules, api.successor(), api.resource(), true))
                .forEach(api -> found.add("it has rights to %s.%s, which is gone from 1.%d on"
                        .formatted(api.resource(), api.group(), api.minor())));
        return found.stream().distinct().toList();
    }

    private Optional<String> gone(String apiVersion, String kind) {
        return removed.stream()
                .filter(api -> api.apiVersion().equals(apiVersion) && api.kind().equals(kind))
                .findFirst()
                .map(api -> "%s %s, which is gone from 1.%d on".formatted(apiVersion, kind, api.minor()));
    }

    private static boolean grants(List<JsonNode> rules, String group, String resource, boolean orByWildcard) {
        return rules.stream()
                .anyMatch(rule -> lists(rule.path("apiGroups"), group, orByWildcard)
                        && lists(rule.path("resources"), resource, orByWildcard));
    }

    private static boolean lists(JsonNode values, String value, boolean orByWildcard) {
        return JsonTrees.texts(values).contains(value)
                || (orByWildcard && JsonTrees.texts(values).contains("*"));
    }
}
