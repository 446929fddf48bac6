package io.olm4j.catalogformat;

import com.fasterxml.jackson.databind.JsonNode;
import io.olm4j.catalog.CatalogChannel;
import io.olm4j.catalog.CatalogContent;
import io.olm4j.catalog.CatalogEntry;
import io.olm4j.catalog.CatalogPackage;
import io.olm4j.catalog.Property;
import io.olm4j.document.Document;
import io.olm4j.document.Documents;
import io.olm4j.resolution.BundleProperties;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** Reads what resolution needs from a file-based catalog. Judging the catalog is left to {@code registry validate}. */
public final class CatalogFolder {

    private record BundleName(String packageName, String name) {}

    private record BundleFacts(String version, String image, List<Property> properties) {}

    private final Map<String, String> defaultChannels = new HashMap<>();
    private final Map<BundleName, BundleFacts> bundles = new HashMap<>();
    private final List<Document> channels = new ArrayList<>();

    private CatalogFolder() {}

    /** From documents that have been read already. */
    public static CatalogContent of(List<Document> documents) throws IOException {
        CatalogFolder folder = new CatalogFolder();
        documents.forEach(folder::add);
        return folder.assemble();
    }

    public static CatalogContent read(Path root) throws IOException {
        CatalogFolder folder = new CatalogFolder();
        for (Path file : Files.isDirectory(root) ? FolderWalk.filesUnder(root) : List.of(root)) {
            Documents.forEach(file, folder::add);
        }
        return folder.assemble();
    }

    private void add(Document document) {
        JsonNode content = document.content();
        String name = text(content, "name");
        switch (text(content, "schema")) {
            case "olm.package" -> defaultChannels.put(name, text(content, "defaultChannel"));
            case "olm.channel" -> channels.add(document);
            case "olm.bundle" -> bundles.put(new BundleName(text(content, "package"), name), facts(content));
            default -> {
                // Other schemas have no bearing on what is installed.
            }
        }
    }

    private static BundleFacts facts(JsonNode bundle) {
        String version = "";
        List<Property> properties = new ArrayList<>();
        for (JsonNode property : bundle.path("properties")) {
            String type = text(property, "type");
            if (type.equals(BundleProperties.PACKAGE)) {
                version = text(property.path("value"), "version");
            }
            if (!Property.isForDisplay(type)) {
                properties.add(new Property(type, property.path("value").toString()));
            }
        }
        return new BundleFacts(version, text(bundle, "image"), List.copyOf(properties));
    }

    private CatalogContent assemble() throws IOException {
        Map<String, SortedMap<String, CatalogChannel>> byPackage = new HashMap<>();
        for (Document document : channels) {
            List<CatalogEntry> entries = new ArrayList<>();
            for (JsonNode entry : document.content().path("entries")) {
                entries.add(entry(document, entry));
            }
            entries.sort(Comparator.comparing(CatalogEntry::name));
            String name = text(document.content(), "name");
            byPackage
                    .computeIfAbsent(text(document.content(), "package"), _ -> new TreeMap<>())
                    .put(name, new CatalogChannel(name, null, entries));
        }
        SortedMap<String, CatalogPackage> packages = new TreeMap<>();
        byPackage.forEach((name, itsChannels) -> packages.put(
                name, new CatalogPackage(name, defaultChannels.getOrDefault(name, ""), null, itsChannels)));
        return new CatalogContent(packages);
    }

    private CatalogEntry entry(Document channel, JsonNode entry) throws IOException {
        BundleName name = new BundleName(text(channel.content(), "package"), text(entry, "name"));
        BundleFacts facts = bundles.get(name);
        if (facts == null) {
            throw new IOException("%s:%d: the channel lists %s, but package %s has no such bundle"
                    .formatted(channel.source(), channel.line(), name.name(), name.packageName()));
        }
        return new CatalogEntry(
                name.packageName(),
                text(channel.content(), "name"),
                name.name(),
                facts.version(),
                text(entry, "replaces"),
                entry.path("skips").valueStream().map(JsonNode::asText).toList(),
                text(entry, "skipRange"),
                facts.image(),
                facts.properties(),
                null);
    }

    private static String text(JsonNode object, String field) {
        return object.path(field).asText("");
    }
}
