package io.olm4j.registry.edit;

import static io.olm4j.json.JsonTrees.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.document.Document;
import io.olm4j.registry.fbc.StandardForm;
import java.io.IOException;

/** A document of a catalog that is being edited, in its {@link StandardForm}, with its place. */
record PlacedDocument(CatalogText.Part part, ObjectNode content) {
    String schema() {
        return text(content, "/schema");
    }

    String name() {
        return text(content, "/name");
    }

    String packageName() {
        return schema().equals("olm.package") ? name() : text(content, "/package");
    }

    boolean is(String schema) {
        return schema().equals(schema);
    }

    void changeTo(JsonNode next) throws IOException {
        part.change(
                content, StandardForm.of(new Document(next, part.file().path().toString(), part.line())));
    }
}
