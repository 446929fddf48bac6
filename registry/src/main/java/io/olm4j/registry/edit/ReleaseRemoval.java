package io.olm4j.registry.edit;

import static io.olm4j.document.Printable.quote;
import static io.olm4j.json.JsonTrees.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.catalogformat.ChannelPruning;
import io.olm4j.document.Document;
import io.olm4j.json.JsonTrees;
import io.olm4j.registry.outline.CatalogDiff;
import io.olm4j.registry.outline.CatalogOutline;
import io.olm4j.resolution.Wording;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;

/** Takes bundles out of a catalog, with the entries, channels and notices that only they needed. */
public record ReleaseRemoval(CatalogEdit edit, Consumer<String> warnings) {
    /** {@code defaultChannel} is to take over if the present one is left empty, and may itself be empty. */
    public void remove(List<String> bundles, String defaultChannel) throws IOException {
        Map<String, Set<String>> byPackage = new TreeMap<>();
        for (String bundle : bundles) {
            byPackage
                    .computeIfAbsent(edit.packageOf(bundle), _ -> new HashSet<>())
                    .add(bundle);
        }
        for (Map.Entry<String, Set<String>> gone : byPackage.entrySet()) {
            CatalogOutline before = outline(gone.getKey());
            removeFrom(edit.documentsOf(gone.getKey()), gone.getValue(), defaultChannel, before);
            CatalogDiff.between(before.content(), outline(gone.getKey()).content())
                    .stranded()
                    .forEach(change -> warnings.accept(change.toString()));
        }
    }

    private void removeFrom(
            List<PlacedDocument> documents, Set<String> gone, String defaultChannel, CatalogOutline before)
            throws IOException {
        Set<String> channels = new TreeSet<>();
        for (PlacedDocument document : documents) {
            if (document.is("olm.bundle") && gone.contains(document.name())) {
                document.part().delete();
            } else if (document.is("olm.channel")) {
                List<ObjectNode> entries = ChannelPruning.keep(
                        document.content().path("entries"),
                        name -> !gone.contains(name),
                        before.byVersion(document.packageName()),
                        ChannelPruning.Tail.SKIPPED);
                setEntries(document, entries);
                if (!entries.isEmpty()) {
                    channels.add(document.name());
                }
            }
        }
        for (PlacedDocument document : documents) {
            if (document.is("olm.deprecations")) {
                setEntries(
                        document,
                        document.content()
                                .path("entries")
                                .valueStream()
                                .filter(entry -> switch (text(entry, "/reference/schema")) {
                                    case "olm.bundle" -> !gone.contains(text(entry, "/reference/name"));
                                    case "olm.channel" -> channels.contains(text(entry, "/reference/name"));
                                    default -> !channels.isEmpty();
                                })
                                .toList());
            } else if (document.is("olm.package")) {
                keepDefaultChannel(document, channels, defaultChannel);
            }
        }
    }

    private static void keepDefaultChannel(PlacedDocument document, Set<String> channels, String successor)
            throws IOException {
        String present = text(document.content(), "/defaultChannel");
        if (channels.isEmpty()) {
            document.part().delete();
        } else if (!channels.contains(present) && !channels.contains(successor)) {
            throw new IOException("the default channel %s would be left empty; name %s with --default-channel"
                    .formatted(quote(present), Wording.list(List.copyOf(channels), "or")));
        } else if (!channels.contains(present)) {
            document.changeTo(document.content().deepCopy().put("defaultChannel", successor));
        }
    }

    private static void setEntries(PlacedDocument document, List<? extends JsonNode> entries) throws IOException {
        if (entries.isEmpty()) {
            document.part().delete();
        } else {
            document.changeTo(document.content().deepCopy().setAll(JsonTrees.object("entries", entries)));
        }
    }

    private CatalogOutline outline(String packageName) throws IOException {
        CatalogOutline outline = new CatalogOutline();
        edit.documentsOf(packageName)
                .forEach(document -> outline.add(new Document(
                        document.content(),
                        document.part().file().path().toString(),
                        document.part().line())));
        return outline;
    }
}
