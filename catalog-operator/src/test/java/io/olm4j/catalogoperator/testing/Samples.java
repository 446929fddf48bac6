package io.olm4j.catalogoperator.testing;

import static io.olm4j.json.JsonTrees.object;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import java.util.List;
import java.util.stream.Stream;

/** Small manifests. */
public final class Samples {
    private Samples() {}

    /** A ClusterServiceVersion whose account {@code operator} may read ConfigMaps. */
    public static ObjectNode csv(String name, String version) {
        ObjectNode rule = object("apiGroups", List.of(""), "resources", List.of("configmaps"), "verbs", List.of("get"));
        ObjectNode permission = object("serviceAccountName", "operator", "rules", List.of(rule));
        ObjectNode install = object(
                "strategy", "deployment", "spec", object("deployments", List.of(), "permissions", List.of(permission)));
        List<ObjectNode> modes = Stream.of("OwnNamespace", "MultiNamespace", "AllNamespaces")
                .map(type -> object("type", type, "supported", true))
                .toList();
        return Kind.CSV
                .blank(new Key("", name))
                .set(
                        "spec",
                        object("displayName", name, "version", version, "install", install, "installModes", modes));
    }

    /** The CRD {@code widgets.GROUP}, whose one version has {@code size} of the given schema. */
    public static ObjectNode crd(String group, String version, ObjectNode size) {
        ObjectNode schema = object("type", "object", "properties", object("size", size));
        ObjectNode served =
                object("name", version, "served", true, "storage", true, "schema", object("openAPIV3Schema", schema));
        return Kind.CRD
                .blank(new Key("", "widgets." + group))
                .set(
                        "spec",
                        object(
                                "group",
                                group,
                                "scope",
                                "Namespaced",
                                "names",
                                object("kind", "Widget", "plural", "widgets"),
                                "versions",
                                List.of(served)));
    }

    public static ObjectNode deploymentSpec(String app) {
        ObjectNode pod = object("containers", List.of(object("name", "main", "image", "none")));
        return object(
                "selector", object("matchLabels", object("app", app)),
                "template", object("metadata", object("labels", object("app", app)), "spec", pod));
    }
}
