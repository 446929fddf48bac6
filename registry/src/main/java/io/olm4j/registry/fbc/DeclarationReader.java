package io.olm4j.registry.fbc;

import static io.olm4j.document.Printable.quote;

import com.fasterxml.jackson.databind.JsonNode;
import io.olm4j.document.Document;
import io.olm4j.document.DocumentException;
import io.olm4j.version.VersionRange;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Reads the documents of one file, each by itself. */
final class DeclarationReader {
    private static final int MOST_FAULTS = 1000;

    private final ManifestStore store;
    private final List<Declaration> declarations = new ArrayList<>();
    private final Set<CatalogFault> faults = new LinkedHashSet<>();

    DeclarationReader(ManifestStore store) {
        this.store = store;
    }

    List<Declaration> declarations() {
        return declarations;
    }

    Set<CatalogFault> faults() {
        return faults;
    }

    void read(Document document) {
        DocumentLocation location = DocumentLocation.of(document);
        DocumentFields header = DocumentFields.of(document.content());
        String schema = header.text("schema");
        String packageName = header.text(schema.equals("olm.package") ? "name" : "package");
        if (schema.isEmpty() && packageName.isEmpty()) {
            String rule = "not a catalog document, which is a map with a \"schema\"; list other files in .indexignore";
            add(new CatalogFault(location, "", rule, true));
            return;
        }
        String subject = subject(schema, header.text("name"));
        DocumentFields fields = DocumentFields.of(
                document.content(), rule -> add(new CatalogFault(location, packageName, subject + rule)));
        checkHeader(fields);
        switch (schema) {
            case "" -> fields.report("the document has no schema");
            case "olm.package" -> declarations.add(readPackage(location, fields));
            case "olm.channel" -> declarations.add(readChannel(location, named(fields)));
            case "olm.bundle" -> declarations.add(BundleDocumentReader.read(location, named(fields), store));
            case "olm.deprecations" -> declarations.add(readDeprecations(location, fields));
            default -> readCustom(location, fields, schema, packageName);
        }
    }

    private void add(CatalogFault fault) {
        if (faults.size() >= MOST_FAULTS) {
            DocumentLocation location = fault.location();
            throw new DocumentException(location.file(), location.line(), "gave up after " + MOST_FAULTS + " faults");
        }
        faults.add(fault);
    }

    private static String subject(String schema, String name) {
        return switch (schema) {
            case "olm.channel" -> "channel " + quote(name) + ": ";
            case "olm.bundle" -> "bundle " + quote(name) + ": ";
            case "olm.deprecations" -> "deprecations: ";
            default -> "";
        };
    }

    private static void checkHeader(DocumentFields document) {
        Map<String, String> spellings = new HashMap<>();
        for (Map.Entry<String, JsonNode> field : document.node().properties()) {
            String other = spellings.put(field.getKey().toLowerCase(Locale.ROOT), field.getKey());
            if (other != null) {
                document.report("the keys " + quote(other) + " and " + quote(field.getKey()) + " differ only in case");
            }
        }
        for (String key : List.of("schema", "package", "name")) {
            DocumentFields field = document.get(key);
            field.text();
            if (field.node().isNull()) {
                field.report("must be a string, not null");
            }
        }
    }

    private static DocumentFields named(DocumentFields document) {
        require(document.get("package"));
        require(document.get("name"));
        return document;
    }

    private static String require(DocumentFields field) {
        if (field.isAbsent() || "".equals(field.node().textValue())) {
            field.report("must be set");
        }
        return field.text();
    }

    private Declaration readPackage(DocumentLocation location, DocumentFields document) {
        String name = require(document.get("name"));
        if (!name.isEmpty() && !CatalogPackage.isName(name)) {
            document.report("the name must be a DNS label: at most 63 lower-case letters, digits and inner dashes");
        }
        document.objects("properties").forEach(property -> property.text("type"));
        String defaultChannel = require(document.get("defaultChannel"));
        return new Declaration.OfPackage(location, name, defaultChannel, DisplayCsv.Ending.of(document, store));
    }

    private static Declaration readChannel(DocumentLocation location, DocumentFields document) {
        document.objects("properties").forEach(property -> property.text("type"));
        List<ChannelEntry> entries = document.objects("entries").stream()
                .map(DeclarationReader::readEntry)
                .toList();
        return new Declaration.OfChannel(location, document.text("package"), document.text("name"), entries);
    }

    private static ChannelEntry readEntry(DocumentFields entry) {
        DocumentFields skipRange = entry.get("skipRange");
        try {
            if (!skipRange.text().isEmpty()) {
                VersionRange.parse(skipRange.text());
            }
        } catch (IllegalArgumentException e) {
            skipRange.report("is invalid: " + e.getMessage());
        }
        List<String> skips = entry.get("skips").items().stream()
                .map(DeclarationReader::require)
                .toList();
        return new ChannelEntry(require(entry.get("name")), entry.text("replaces"), skips, skipRange.text());
    }

    private static Declaration readDeprecations(DocumentLocation location, DocumentFields document) {
        List<Declaration.Deprecation> entries = new ArrayList<>();
        for (DocumentFields entry : document.objects("entries")) {
            DocumentFields reference = entry.object("reference");
            entries.add(new Declaration.Deprecation(
                    reference.text("schema"), reference.text("name"), require(entry.get("message"))));
        }
        return new Declaration.OfDeprecations(location, require(document.get("package")), entries);
    }

    private void readCustom(DocumentLocation location, DocumentFields document, String schema, String packageName) {
        if (!CustomDocument.NAME.matcher(schema).matches()) {
            document.report("the schema " + quote(schema) + " must match " + CustomDocument.NAME);
        } else if (!packageName.isEmpty()
                && !CustomDocument.NAME.matcher(packageName).matches()) {
            document.report("the package of a custom document must match " + CustomDocument.NAME);
        } else {
            StoredBytes content = store.add(CustomDocument.encode(document.node()));
            declarations.add(
                    new Declaration.OfCustom(location, packageName, new CustomDocument(schema, packageName, content)));
        }
    }
}
