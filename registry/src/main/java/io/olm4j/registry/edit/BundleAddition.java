package io.olm4j.registry.edit;

import static io.olm4j.document.Printable.quote;
import static io.olm4j.json.JsonTrees.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.registry.render.BundleDocuments;
import io.olm4j.registry.render.PackageDraft;
import io.olm4j.registry.render.RenderedBundle;
import io.olm4j.registry.render.UpgradeMode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Adds bundles of one package to a catalog. What somebody has written there by hand stays. */
public record BundleAddition(CatalogEdit edit, UpgradeMode mode, boolean overwrite, Consumer<String> warnings) {
    /** These follow from a bundle's manifests, so a new rendering has the last word on them. */
    private static final Set<String> DERIVED = Set.of(
            "olm.package",
            "olm.gvk",
            "olm.gvk.required",
            "olm.package.required",
            "olm.label.required",
            "olm.constraint",
            "olm.bundle.object",
            "olm.csv.metadata");

    public void add(List<RenderedBundle> bundles) throws IOException {
        for (List<RenderedBundle> ofPackage : RenderedBundle.byPackage(bundles)) {
            addToPackage(ofPackage.getFirst().bundle().packageName(), ofPackage);
        }
    }

    private void addToPackage(String packageName, List<RenderedBundle> bundles) throws IOException {
        List<PlacedDocument> documents = new ArrayList<>(edit.documentsOf(packageName));
        PackageDraft draft = new PackageDraft(packageName);
        documents.forEach(document -> draft.adopt(document.content().deepCopy()));
        List<RenderedBundle> fresh = new ArrayList<>();
        for (RenderedBundle bundle : bundles) {
            Optional<PlacedDocument> existing = find(documents, bundle.document());
            if (existing.isEmpty()) {
                fresh.add(bundle);
                draft.add(bundle);
            } else if (overwrite) {
                existing.get()
                        .changeTo(withOwnProperties(
                                bundle.document(), existing.get().content()));
                draft.add(bundle);
            } else if (!isSameBundle(existing.get().content(), bundle.document())) {
                throw new IOException(
                        "%s: %s already has the bundle %s, with the image %s; --overwrite-latest replaces it"
                                .formatted(
                                        bundle.source(),
                                        existing.get().part().file().path(),
                                        quote(bundle.name()),
                                        quote(text(existing.get().content(), "/image"))));
            }
        }
        for (ObjectNode next : Stream.concat(
                        draft.documents(mode, warnings).stream(), fresh.stream().map(RenderedBundle::document))
                .toList()) {
            Optional<PlacedDocument> existing = find(documents, next);
            if (existing.isPresent()) {
                existing.get().changeTo(next);
            } else {
                documents.add(edit.add(packageName, neighbourOf(next, documents), next));
            }
        }
    }

    /** The last document of its own schema, or else of the one that usually comes before that. */
    private static @Nullable PlacedDocument neighbourOf(JsonNode next, List<PlacedDocument> documents) {
        return Stream.of(text(next, "/schema"), "olm.channel", "olm.package")
                .flatMap(schema -> documents.reversed().stream().filter(document -> document.is(schema)))
                .findFirst()
                .orElse(null);
    }

    private static Optional<PlacedDocument> find(List<PlacedDocument> documents, JsonNode like) {
        return documents.stream()
                .filter(document ->
                        document.is(text(like, "/schema")) && document.name().equals(text(like, "/name")))
                .findFirst();
    }

    /** A bundle from a folder has no image, and is known by its manifests. */
    private static boolean isSameBundle(JsonNode existing, JsonNode added) {
        return text(existing, "/image").equals(text(added, "/image"))
                && (!text(added, "/image").isEmpty()
                        || BundleDocuments.manifestsOf(existing)
                                .collect(Collectors.toSet())
                                .equals(BundleDocuments.manifestsOf(added).collect(Collectors.toSet())));
    }

    private static ObjectNode withOwnProperties(ObjectNode rendered, JsonNode existing) {
        ObjectNode merged = rendered.deepCopy();
        Set<String> types = rendered.path("properties")
                .valueStream()
                .map(property -> text(property, "/type"))
                .collect(Collectors.toSet());
        existing.path("properties")
                .valueStream()
                .filter(property ->
                        !types.contains(text(property, "/type")) && !DERIVED.contains(text(property, "/type")))
                .forEach(merged.withArrayProperty("properties")::add);
        BundleDocuments.tidy(merged);
        return merged;
    }
}
