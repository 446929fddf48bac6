package io.olm4j.registry.template;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.document.Document;
import io.olm4j.document.DocumentException;
import io.olm4j.document.Printable;
import io.olm4j.registry.fbc.DocumentFields;
import io.olm4j.resolution.Wording;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The kinds of catalog template. */
public enum TemplateType {
    BASIC("olm.template.basic"),
    SEMVER("olm.semver"),
    SUBSTITUTES("olm.template.substitutes");

    private final String schema;

    TemplateType(String schema) {
        this.schema = schema;
    }

    public static Optional<TemplateType> named(String name) {
        return Stream.of(values()).filter(type -> type.toString().equals(name)).findFirst();
    }

    public static TemplateType of(Document template) {
        String schema = DocumentFields.of(template.content()).text("schema");
        return Stream.of(values())
                .filter(type -> type.schema.equals(schema))
                .findFirst()
                .orElseThrow(() -> new DocumentException(
                        template.source(),
                        template.line(),
                        "its schema is " + Printable.quote(schema) + ", and a template's is "
                                + Wording.list(
                                        Stream.of(values())
                                                .map(TemplateType::schema)
                                                .toList(),
                                        "or")));
    }

    public String schema() {
        return schema;
    }

    /** The catalog's documents in their standard form. */
    public List<ObjectNode> render(Document template, TemplateBundles bundles)
            throws IOException, InterruptedException {
        Template read = new Template(template, bundles);
        if (of(template) != this) {
            throw read.fault("it is no " + this + " template, whose schema is " + schema);
        }
        return switch (this) {
            case BASIC -> BasicTemplate.render(read);
            case SEMVER -> new SemverTemplate(read).render();
            case SUBSTITUTES -> SubstitutesTemplate.render(read);
        };
    }

    /** The name on the command line. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
