package io.olm4j.cli.mirror;

import static io.olm4j.json.JsonTrees.object;
import static io.olm4j.json.JsonTrees.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.catalogformat.ChannelPruning;
import io.olm4j.catalogformat.FolderWalk;
import io.olm4j.document.Documents;
import io.olm4j.document.JsonOutput;
import io.olm4j.image.ImageReference;
import io.olm4j.json.JsonTrees;
import io.olm4j.summary.BundleFacts;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import org.apache.commons.io.function.Uncheck;

/** Writes the documents of the selected releases to one file, and gathers their images. These keep their names. */
final class MirroredCatalog {
    private final ReleaseSelection selection;
    private final Map<String, Set<String>> unlisted;
    private final Set<List<String>> channels = new HashSet<>();
    private final List<ObjectNode> deprecations = new ArrayList<>();
    private final SortedSet<String> images = new TreeSet<>();

    /** {@code unlisted} has, for each bundle image, the images that its own manifests name. */
    MirroredCatalog(ReleaseSelection selection, Map<String, Set<String>> unlisted) {
        this.selection = selection;
        this.unlisted = unlisted;
    }

    /** Returns the images. */
    SortedSet<String> write(Path source, Path target) throws IOException {
        try (Writer out = Files.newBufferedWriter(target)) {
            for (Path file : Files.isDirectory(source) ? FolderWalk.filesUnder(source) : List.of(source)) {
                Documents.forEach(
                        file,
                        document -> filter(document.content())
                                .ifPresent(kept -> Uncheck.run(() -> out.write(JsonOutput.of(kept)))));
            }
            for (ObjectNode notices : deprecations) {
                if (!JsonTrees.array(notices, "entries")
                        .removeIf(entry -> !isKept(text(notices, "/package"), entry.path("reference")))
                        .isEmpty()) {
                    out.write(JsonOutput.of(notices));
                }
            }
        }
        return images;
    }

    private Optional<ObjectNode> filter(JsonNode content) {
        String schema = text(content, "/schema");
        String packageName = text(content, schema.equals("olm.package") ? "/name" : "/package");
        if (!selection.packages().contains(packageName)) {
            return Optional.empty();
        }
        ObjectNode document = (ObjectNode) content;
        return switch (schema) {
            case "olm.package" -> Optional.of(document.put("defaultChannel", selection.defaultChannel(packageName)));
            case "olm.channel" -> channel(packageName, document);
            case "olm.bundle" ->
                Optional.of(document)
                        .filter(_ -> selection.releasesOf(packageName).contains(text(document, "/name")))
                        .map(this::withAllImages);
            case "olm.deprecations" -> {
                deprecations.add(document);
                yield Optional.empty();
            }
            default -> Optional.of(document);
        };
    }

    private Optional<ObjectNode> channel(String packageName, ObjectNode channel) {
        List<ObjectNode> entries = ChannelPruning.keep(
                channel.path("entries"),
                selection.releasesOf(packageName)::contains,
                selection.byVersion(packageName),
                ChannelPruning.Tail.CUT);
        if (entries.isEmpty()) {
            return Optional.empty();
        }
        channels.add(List.of(packageName, text(channel, "/name")));
        channel.putArray("entries").addAll(entries);
        return Optional.of(channel);
    }

    /** What the catalog did not list is added to it, so that a mirror of this mirror need not read the bundles. */
    private ObjectNode withAllImages(ObjectNode bundle) {
        List<JsonNode> manifests = bundle.path("properties")
                .valueStream()
                .filter(property -> text(property, "/type").equals("olm.bundle.object"))
                .map(property -> Documents.readOne(
                        Base64.getMimeDecoder().decode(text(property, "/value/data")), text(bundle, "/name")))
                .toList();
        Set<String> named = new TreeSet<>(BundleFacts.of(manifests).images());
        named.addAll(unlisted.getOrDefault(text(bundle, "/image"), Set.of()));
        bundle.path("relatedImages").findValuesAsText("image").forEach(named::remove);
        named.stream()
                .filter(ImageReference::isValid)
                .forEach(image -> JsonTrees.array(bundle, "relatedImages").add(object("name", "", "image", image)));
        images.addAll(bundle.path("relatedImages").findValuesAsText("image"));
        images.add(text(bundle, "/image"));
        images.remove("");
        return bundle;
    }

    private boolean isKept(String packageName, JsonNode reference) {
        return switch (text(reference, "/schema")) {
            case "olm.channel" -> channels.contains(List.of(packageName, text(reference, "/name")));
            case "olm.bundle" -> selection.releasesOf(packageName).contains(text(reference, "/name"));
            default -> true;
        };
    }
}
