package io.olm4j.registry.outline;

import static io.olm4j.json.JsonTrees.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.catalog.CatalogContent;
import io.olm4j.catalog.Property;
import io.olm4j.catalogformat.CatalogFolder;
import io.olm4j.document.Document;
import io.olm4j.json.JsonTrees;
import io.olm4j.registry.fbc.DocumentFields;
import io.olm4j.registry.fbc.StandardForm;
import io.olm4j.registry.render.BundleVersion;
import io.olm4j.version.Version;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A catalog's documents in their {@link StandardForm}, without the bulk of its bundles. Nothing is asked of their validity. */
public final class CatalogOutline {
    private final List<Document> documents = new ArrayList<>();
    private final Map<List<String>, JsonNode> bundles = new HashMap<>();
    private final Map<List<String>, BundleVersion> versions = new HashMap<>();

    /** Throws a {@link DocumentException} if a field has the wrong type. */
    public void add(Document document) {
        DocumentFields header = DocumentFields.of(document.content());
        if (!header.text("schema").startsWith("olm.")) {
            return;
        }
        ObjectNode slim = JsonTrees.object().setAll((ObjectNode) document.content());
        if (header.get("properties").node() instanceof ArrayNode properties) {
            slim.properties().removeIf(field -> field.getKey().equalsIgnoreCase("properties"));
            slim.putArray("properties")
                    .addAll(properties
                            .valueStream()
                            .filter(property -> !Property.isForDisplay(
                                    DocumentFields.of(property).text("type")))
                            .toList());
        }
        ObjectNode content = StandardForm.of(new Document(slim, document.source(), document.line()))
                .without(List.of("icon", "description", "relatedImages"));
        documents.add(new Document(content, document.source(), document.line()));
        if (text(content, "/schema").equals("olm.bundle")) {
            List<String> key = List.of(text(content, "/package"), text(content, "/name"));
            bundles.putIfAbsent(key, content);
            BundleVersion.of(content).ifPresent(version -> versions.putIfAbsent(key, version));
        }
    }

    /** Those of one schema, by package and name. */
    public List<Document> documents(String schema) {
        return documents.stream()
                .filter(document -> text(document.content(), "/schema").equals(schema))
                .sorted(Comparator.comparing((Document document) -> text(document.content(), "/package"))
                        .thenComparing(document -> text(document.content(), "/name")))
                .toList();
    }

    public List<JsonNode> all(String schema) {
        return documents(schema).stream().map(Document::content).toList();
    }

    /** A missing node if there is none. */
    public JsonNode bundle(String packageName, String name) {
        return bundles.getOrDefault(List.of(packageName, name), MissingNode.getInstance());
    }

    public Optional<Version> version(String packageName, String bundle) {
        return Optional.ofNullable(versions.get(List.of(packageName, bundle))).map(BundleVersion::version);
    }

    public Comparator<String> byVersion(String packageName) {
        return Comparator.comparing(bundle ->
                versions.getOrDefault(List.of(packageName, bundle), new BundleVersion(Version.of(0, 0, 0), "")));
    }

    /** As the resolver sees it. It fails if a channel lists a bundle that is missing. */
    public CatalogContent content() throws IOException {
        return CatalogFolder.of(documents);
    }

    public CatalogContent contentOf(Set<String> packages) throws IOException {
        return CatalogFolder.of(documents.stream()
                .filter(document -> packages.contains(
                        text(document.content(), document.content().has("package") ? "/package" : "/name")))
                .toList());
    }
}
