package io.olm4j.catalogoperator.testing;

import static io.olm4j.json.JsonTrees.object;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import java.util.List;

/** Small manifests. */
public final class Samples {
    private Samples() {}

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
}
