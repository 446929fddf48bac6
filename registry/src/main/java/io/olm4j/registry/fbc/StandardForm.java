package io.olm4j.registry.fbc;

import static io.olm4j.registry.fbc.ValueShape.ANY;
import static io.olm4j.registry.fbc.ValueShape.TEXT;
import static io.olm4j.registry.fbc.ValueShape.always;
import static io.olm4j.registry.fbc.ValueShape.list;
import static io.olm4j.registry.fbc.ValueShape.optional;
import static io.olm4j.registry.fbc.ValueShape.struct;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.document.Document;
import io.olm4j.document.DocumentException;
import java.util.Base64;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/** The form in which catalog documents are written: the known fields, in one spelling and one order. */
public final class StandardForm {
    private static final ValueShape.Field SCHEMA = always("schema", TEXT);
    private static final ValueShape.Field PROPERTIES =
            optional("properties", list(struct(always("type", TEXT), always("value", ANY))));
    private static final ValueShape CHANNEL_ENTRY = struct(
            always("name", TEXT),
            optional("replaces", TEXT),
            optional("skips", list(TEXT)),
            optional("skipRange", TEXT));
    private static final ValueShape DEPRECATION =
            struct(always("reference", struct(SCHEMA, optional("name", TEXT))), always("message", TEXT));
    private static final Map<String, ValueShape> SHAPES = Map.of(
            "olm.package",
            struct(
                    SCHEMA,
                    always("name", TEXT),
                    always("defaultChannel", TEXT),
                    optional("icon", StandardForm::icon),
                    optional("description", TEXT),
                    PROPERTIES),
            "olm.channel",
            struct(
                    SCHEMA,
                    always("name", TEXT),
                    always("package", TEXT),
                    always("entries", list(CHANNEL_ENTRY)),
                    PROPERTIES),
            "olm.bundle",
            struct(
                    SCHEMA,
                    optional("name", TEXT),
                    optional("package", TEXT),
                    always("image", TEXT),
                    PROPERTIES,
                    optional("relatedImages", list(struct(always("name", TEXT), always("image", TEXT))))),
            "olm.deprecations",
            struct(SCHEMA, always("package", TEXT), always("entries", list(DEPRECATION))));

    private StandardForm() {}

    /**
     * A document of another schema is returned as it is.
     *
     * @throws DocumentException if it has no schema, or a field of the wrong type
     */
    public static ObjectNode of(Document document) {
        DocumentFields fields = DocumentFields.of(document.content(), problem -> {
            throw new DocumentException(document.source(), document.line(), problem);
        });
        String schema = fields.object().text("schema");
        if (schema.isEmpty()) {
            fields.report("the document has no \"schema\"");
        }
        return (ObjectNode) SHAPES.getOrDefault(schema, ANY).copy(fields);
    }

    /** The value of the {@code olm.csv.metadata} property that stands for a ClusterServiceVersion. */
    public static ObjectNode csvMetadata(JsonNode csv, Consumer<String> problems) {
        ObjectNode source = JsonNodeFactory.instance.objectNode();
        DocumentFields spec = DocumentFields.of(csv, problems).object("spec");
        spec.node().forEachEntry(source::set);
        source.set("crdDescriptions", spec.get("customresourcedefinitions").node());

        ObjectNode metadata = (ObjectNode) DisplayCsv.SPEC.copy(DocumentFields.of(source, problems));
        metadata.set("crdDescriptions", metadata.remove("customresourcedefinitions"));
        metadata.set("apiServiceDefinitions", metadata.remove("apiservicedefinitions"));
        if (metadata.path("displayName").asText().isEmpty()) {
            metadata.remove("displayName");
        }
        metadata.setAll((ObjectNode)
                DisplayCsv.METADATA.copy(DocumentFields.of(csv, problems).get("metadata")));
        Map<String, JsonNode> byName = new TreeMap<>();
        metadata.forEachEntry(byName::put);
        return metadata.removeAll().setAll(byName);
    }

    private static JsonNode icon(DocumentFields icon) {
        if (icon.isAbsent()) {
            return icon.node();
        }
        DocumentFields data = icon.object().get("base64data");
        return JsonNodeFactory.instance
                .objectNode()
                .put("base64data", data.isAbsent() ? null : Base64.getEncoder().encodeToString(data.bytes()))
                .put("mediatype", icon.text("mediatype"));
    }
}
