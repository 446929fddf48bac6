package io.olm4j.catalog;

import com.fasterxml.jackson.databind.JsonNode;
import io.olm4j.json.JsonTrees;
import java.util.Optional;

/**
 * Stands for a manifest in a plan's step, so that bundles stay out of etcd.
 *
 * @param index the manifest's place in its bundle
 * @param replaces for a ClusterServiceVersion, the one that it replaces
 * @param properties for a ClusterServiceVersion, its properties annotation
 */
public record BundlePointer(BundleOrigin origin, int index, String replaces, String properties) {
    private static final String KIND = "olm4j.io/Bundle";

    public static Optional<BundlePointer> from(JsonNode manifest) {
        if (!JsonTrees.kind(manifest).equals(KIND)) {
            return Optional.empty();
        }
        BundleOrigin origin = new BundleOrigin(
                new CatalogKey(
                        JsonTrees.text(manifest, "/catalogSourceNamespace"),
                        JsonTrees.text(manifest, "/catalogSourceName")),
                JsonTrees.text(manifest, "/package"),
                JsonTrees.text(manifest, "/channel"),
                JsonTrees.text(manifest, "/name"),
                JsonTrees.text(manifest, "/image"),
                JsonTrees.text(manifest, "/digest"));
        return Optional.of(new BundlePointer(
                origin,
                manifest.path("index").asInt(-1),
                JsonTrees.text(manifest, "/replaces"),
                JsonTrees.text(manifest, "/properties")));
    }

    public String toJson() {
        return JsonTrees.object("kind", KIND)
                .put("catalogSourceName", origin.catalog().name())
                .put("catalogSourceNamespace", origin.catalog().namespace())
                .put("package", origin.packageName())
                .put("channel", origin.channel())
                .put("name", origin.name())
                .put("image", origin.image())
                .put("digest", origin.digest())
                .put("index", index)
                .put("replaces", replaces)
                .put("properties", properties)
                .removeIf(value -> value.asText().isEmpty())
                .toString();
    }
}
