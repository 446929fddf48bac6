package io.olm4j.catalogoperator.bundle.model;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.json.JsonTrees;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What a list of manifests must be like to count as a bundle. */
public final class BundleManifests {
    public static final String CSV = "ClusterServiceVersion";

    private BundleManifests() {}

    /**
     * The manifests that a catalog holds itself. Some servers have the ClusterServiceVersion only apart from the rest.
     *
     * @throws IllegalArgumentException if one is no JSON object
     */
    public static List<ObjectNode> inline(String csv, List<String> objects) {
        List<ObjectNode> manifests =
                new ArrayList<>(objects.stream().map(BundleManifests::parse).toList());
        if (!csv.isEmpty() && manifests.stream().noneMatch(BundleManifests::isCsv)) {
            manifests.addFirst(parse(csv));
        }
        return manifests;
    }

    /**
     * Reads one manifest.
     *
     * @throws IllegalArgumentException if it is no JSON object
     */
    public static ObjectNode parse(String json) {
        if (JsonTrees.parse(json) instanceof ObjectNode manifest) {
            return manifest;
        }
        throw new IllegalArgumentException("a manifest is not a JSON object");
    }

    /** Why no plan for the named ClusterServiceVersion can be made from the manifests, if none can. */
    public static Optional<String> fault(List<ObjectNode> manifests, String csvName) {
        for (ObjectNode manifest : manifests) {
            String kind = JsonTrees.kind(manifest);
            String name = JsonTrees.name(manifest);
            if (kind.isEmpty()) {
                return Optional.of("the manifest \"" + name + "\" is missing Kind");
            }
            // Published bundles leave it out of roles, for which the kind is enough.
            if (isCsv(manifest) && JsonTrees.text(manifest, "/apiVersion").isEmpty()) {
                return Optional.of(kind + " \"" + name + "\" is missing APIVersion");
            }
            if (name.isEmpty()) {
                return Optional.of("a " + kind + " is missing metadata.name");
            }
        }
        List<String> names = manifests.stream()
                .filter(BundleManifests::isCsv)
                .map(JsonTrees::name)
                .toList();
        return names.equals(List.of(csvName))
                ? Optional.empty()
                : Optional.of("it must hold one " + CSV + " named " + csvName + ", but holds " + names);
    }

    public static boolean isCsv(JsonNode manifest) {
        return JsonTrees.kind(manifest).equals(CSV);
    }
}
