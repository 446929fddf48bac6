package io.olm4j.registry.template;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.document.Document;
import io.olm4j.document.DocumentException;
import io.olm4j.registry.fbc.DocumentFields;
import io.olm4j.registry.fbc.StandardForm;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** One template, whose faults name its file. */
record Template(Document document, TemplateBundles bundles) {
    DocumentFields fields() {
        return DocumentFields.of(document.content(), problem -> {
            throw fault(problem);
        });
    }

    /** The catalog documents under {@code entries}. */
    List<ObjectNode> entries() {
        return fields().objects("entries").stream()
                .map(entry -> standard(entry.node()))
                .collect(Collectors.toCollection(ArrayList::new));
    }

    ObjectNode standard(JsonNode content) {
        return StandardForm.of(new Document(content, document.source(), document.line()));
    }

    DocumentException fault(String problem) {
        return new DocumentException(document.source(), 0, problem);
    }

    /** The text of a field that must have one. */
    static String required(DocumentFields field) {
        if (field.text().isEmpty()) {
            field.report("must be set");
        }
        return field.text();
    }
}
