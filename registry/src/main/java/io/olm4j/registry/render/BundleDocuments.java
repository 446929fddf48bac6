package io.olm4j.registry.render;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.bundle.BundleKinds;
import io.olm4j.document.DocumentException;
import io.olm4j.document.Documents;
import io.olm4j.registry.fbc.StandardForm;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Rewrites {@code olm.bundle} documents that are in their {@link StandardForm}. Others are left alone. */
public final class BundleDocuments {
    private BundleDocuments() {}

    /** Puts the related images in order, and the long properties last, where they do not hide the others. */
    public static void tidy(ObjectNode document) {
        if (isBundle(document)) {
            sort(
                    document.path("relatedImages"),
                    Comparator.comparing(image -> image.path("image").asText()));
            sort(document.path("properties"), Comparator.comparing(property -> PropertySet.isBulky(type(property))));
        }
    }

    /** Swaps the manifests for one {@code olm.csv.metadata}, unless the bundle has no image to get them from. */
    public static void replaceManifestsWithMetadata(ObjectNode document, Consumer<String> problems) {
        if (!isBundle(document)
                || document.path("image").asText().isEmpty()
                || !(document.path("properties") instanceof ArrayNode properties)
                || properties.valueStream().anyMatch(property -> type(property).equals(PropertySet.CSV_METADATA))) {
            return;
        }
        properties
                .valueStream()
                .filter(property -> type(property).equals(PropertySet.OBJECT))
                .flatMap(property -> manifest(property, problems).stream())
                .filter(manifest -> manifest.path("kind").asText().equals(BundleKinds.CSV))
                .findFirst()
                .ifPresent(csv -> {
                    properties.removeIf(property -> type(property).equals(PropertySet.OBJECT));
                    properties
                            .addObject()
                            .put("type", PropertySet.CSV_METADATA)
                            .set("value", StandardForm.csvMetadata(csv, problems));
                });
    }

    /** The manifests that a bundle's document holds. One that cannot be read is passed over. */
    public static Stream<JsonNode> manifestsOf(JsonNode bundle) {
        return bundle.path("properties")
                .valueStream()
                .filter(property -> type(property).equals(PropertySet.OBJECT))
                .flatMap(property -> manifest(property, _ -> {}).stream());
    }

    private static Optional<JsonNode> manifest(JsonNode property, Consumer<String> problems) {
        String data = property.path("value").path("data").asText();
        try {
            return Optional.of(Documents.readOne(Base64.getMimeDecoder().decode(data), PropertySet.OBJECT));
        } catch (IllegalArgumentException | DocumentException e) {
            problems.accept("a manifest cannot be read: " + e.getMessage());
            return Optional.empty();
        }
    }

    private static boolean isBundle(JsonNode document) {
        return document.path("schema").asText().equals("olm.bundle");
    }

    private static String type(JsonNode property) {
        return property.path("type").asText();
    }

    private static void sort(JsonNode list, Comparator<JsonNode> order) {
        if (list instanceof ArrayNode array) {
            List<JsonNode> sorted = array.valueStream().sorted(order).toList();
            array.removeAll().addAll(sorted);
        }
    }
}
