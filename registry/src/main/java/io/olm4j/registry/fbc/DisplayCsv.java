package io.olm4j.registry.fbc;

import static io.olm4j.registry.fbc.ValueShape.ANY;
import static io.olm4j.registry.fbc.ValueShape.FLAG;
import static io.olm4j.registry.fbc.ValueShape.INTEGER;
import static io.olm4j.registry.fbc.ValueShape.TEXT;
import static io.olm4j.registry.fbc.ValueShape.TEXT_MAP;
import static io.olm4j.registry.fbc.ValueShape.always;
import static io.olm4j.registry.fbc.ValueShape.list;
import static io.olm4j.registry.fbc.ValueShape.optional;
import static io.olm4j.registry.fbc.ValueShape.struct;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.document.CanonicalJson;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;

/**
 * The ClusterServiceVersion that is made up for display from a bundle's {@code olm.csv.metadata}. It borrows from the
 * package, which may be in a file not yet read, so its text is stored in two parts: this opening, and an {@link Ending}
 * that all bundles of the package share.
 */
record DisplayCsv(StoredBytes opening, boolean hasDescription) {

    private static final ValueShape DESCRIPTORS = list(struct(
            always("path", TEXT),
            optional("displayName", TEXT),
            optional("description", TEXT),
            optional("x-descriptors", list(TEXT)),
            optional("value", ANY)));
    private static final ValueShape LINK = struct(optional("name", TEXT), optional("url", TEXT));
    static final ValueShape METADATA = struct(optional("labels", TEXT_MAP), optional("annotations", TEXT_MAP));
    private static final ValueShape RELATED_IMAGES = list(struct(always("name", TEXT), always("image", TEXT)));
    static final ValueShape SPEC = struct(
            always("customresourcedefinitions", definitions(List.of(), List.of()))
                    .from("crdDescriptions"),
            always(
                    "apiservicedefinitions",
                    definitions(
                            List.of(always("group", TEXT)),
                            List.of(optional("deploymentName", TEXT), optional("containerPort", INTEGER)))),
            always("displayName", TEXT),
            always("provider", LINK),
            optional("description", TEXT),
            optional("installModes", list(struct(always("type", TEXT), always("supported", FLAG)))),
            optional("keywords", list(TEXT)),
            optional("links", list(LINK)),
            optional("maintainers", list(struct(optional("name", TEXT), optional("email", TEXT)))),
            optional("maturity", TEXT),
            optional("minKubeVersion", TEXT),
            optional("nativeAPIs", list(struct(always("group", TEXT), always("version", TEXT), always("kind", TEXT)))));

    /** The last fields of the spec, which come from the package, and the closing braces. */
    record Ending(StoredBytes description, StoredBytes iconAndClose) {

        static Ending of(DocumentFields pkg, ManifestStore store) {
            String description = pkg.text("description");
            DocumentFields icon = pkg.object("icon");
            ArrayNode icons = JsonNodeFactory.instance.arrayNode();
            icons.addObject()
                    .put(
                            "base64data",
                            Base64.getEncoder()
                                    .encodeToString(icon.get("base64data").bytes()))
                    .put("mediatype", icon.text("mediatype"));
            String descriptionField = description.isEmpty() ? "" : field("description", icons.textNode(description));
            String iconField = icon.isAbsent() ? "" : field("icon", icons);
            return new Ending(
                    store.add(descriptionField.getBytes(UTF_8)), store.add((iconField + "}}").getBytes(UTF_8)));
        }
    }

    static DisplayCsv of(DocumentFields csvMetadata, DocumentFields bundle, String version, ManifestStore store) {
        ObjectNode metadata = (ObjectNode) METADATA.copy(csvMetadata);
        metadata.put("name", bundle.text("name"));
        ObjectNode spec = (ObjectNode) SPEC.copy(csvMetadata);
        spec.put("version", version);
        spec.putObject("cleanup").put("enabled", false);
        spec.putObject("install")
                .put("strategy", "deployment")
                .putObject("spec")
                .putNull("deployments");
        JsonNode relatedImages =
                RELATED_IMAGES.copy(DocumentFields.of(bundle.node()).get("relatedImages"));
        if (!relatedImages.isEmpty()) {
            spec.set("relatedImages", relatedImages);
        }
        String text = "{\"kind\":\"ClusterServiceVersion\",\"apiVersion\":\"operators.coreos.com/v1alpha1\""
                + field("metadata", metadata) + ",\"status\":{\"cleanup\":{}}" + field("spec", spec);
        byte[] withSpecLeftOpen = text.substring(0, text.length() - 1).getBytes(UTF_8);
        return new DisplayCsv(store.add(withSpecLeftOpen), spec.has("description"));
    }

    List<StoredBytes> closedBy(Ending ending) {
        return hasDescription
                ? List.of(opening, ending.iconAndClose())
                : List.of(opening, ending.description(), ending.iconAndClose());
    }

    private static String field(String name, JsonNode value) {
        return ",\"" + name + "\":" + CanonicalJson.ofValue(value);
    }

    /** The fields are in the order in which opm writes them. */
    private static ValueShape definitions(List<ValueShape.Field> afterName, List<ValueShape.Field> afterKind) {
        List<ValueShape.Field> fields = new ArrayList<>(List.of(
                always("name", TEXT),
                always("version", TEXT),
                always("kind", TEXT),
                optional("displayName", TEXT),
                optional("description", TEXT),
                optional(
                        "resources", list(struct(always("name", TEXT), always("kind", TEXT), always("version", TEXT)))),
                optional("statusDescriptors", DESCRIPTORS),
                optional("specDescriptors", DESCRIPTORS),
                optional("actionDescriptors", DESCRIPTORS)));
        fields.addAll(3, afterKind);
        fields.addAll(1, afterName);
        ValueShape definitions = list(struct(fields));
        return struct(optional("owned", definitions), optional("required", definitions));
    }
}
