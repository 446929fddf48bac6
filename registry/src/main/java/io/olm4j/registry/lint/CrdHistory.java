package io.olm4j.registry.lint;

import static io.olm4j.json.JsonTrees.text;

import com.fasterxml.jackson.databind.JsonNode;
import io.olm4j.bundle.BundleKinds;
import io.olm4j.csv.CrdShape;
import io.olm4j.csv.PendingVersions;
import io.olm4j.json.JsonTrees;
import io.olm4j.registry.render.BundleDocuments;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** What each bundle's CRDs allow, where the catalog holds them, to tell what an upgrade takes away. */
final class CrdHistory {
    private static final int MOST_NAMED = 5;

    /** By package and bundle, and then by the CRD's name. */
    private final Map<List<String>, Map<String, Crd>> bundles = new HashMap<>();

    /** Successive releases mostly have the same fields. */
    private final Map<String, String> features = new HashMap<>();

    private record Crd(CrdShape shape, List<String> stored, List<String> versions) {}

    void add(JsonNode bundle) {
        BundleDocuments.manifestsOf(bundle)
                .filter(manifest -> JsonTrees.kind(manifest).equals(BundleKinds.CRD)
                        && text(manifest, "/apiVersion").endsWith("/v1"))
                .forEach(crd -> bundles.computeIfAbsent(
                                List.of(text(bundle, "/package"), text(bundle, "/name")), _ -> new TreeMap<>())
                        .put(
                                JsonTrees.name(crd),
                                new Crd(
                                        new CrdShape(CrdShape.of(crd).features().stream()
                                                .map(feature -> features.computeIfAbsent(feature, same -> same))
                                                .collect(Collectors.toUnmodifiableSet())),
                                        PendingVersions.versions(crd, PendingVersions.STORAGE),
                                        crd.at("/spec/versions")
                                                .valueStream()
                                                .map(version -> text(version, "/name"))
                                                .toList())));
    }

    /** In words that follow "the upgrade". A CRD that is no longer shipped stays in the cluster as it is. */
    List<String> losses(String packageName, String from, String to) {
        List<String> losses = new ArrayList<>();
        Map<String, Crd> later = bundles.getOrDefault(List.of(packageName, to), Map.of());
        bundles.getOrDefault(List.of(packageName, from), Map.of()).forEach((name, before) -> {
            Crd after = later.getOrDefault(name, before);
            before.stored().stream()
                    .filter(version -> !after.versions().contains(version))
                    .forEach(version -> losses.add(
                            "drops the stored version %s of the CRD %s, so it is refused until the resources are migrated"
                                    .formatted(version, name)));
            List<String> fields = droppedFields(before, after);
            if (!fields.isEmpty()) {
                losses.add("drops %s%s from the CRD %s, so it waits for approval wherever that is set"
                        .formatted(
                                String.join(", ", fields.subList(0, Math.min(fields.size(), MOST_NAMED))),
                                fields.size() > MOST_NAMED ? " and " + (fields.size() - MOST_NAMED) + " more" : "",
                                name));
            }
        });
        return losses;
    }

    /** Only the outermost, and none that its parent now takes whatever its name. */
    private static List<String> droppedFields(Crd before, Crd after) {
        Set<String> kept = after.shape().features();
        return before.shape().beyond(after.shape()).stream()
                .filter(field -> {
                    String parent = field.substring(0, Math.max(field.lastIndexOf('.'), 0));
                    return !field.contains("=")
                            && !field.endsWith("[]")
                            && !field.matches("[^.]+\\.(apiVersion|kind|metadata)(\\..*)?")
                            && kept.contains(parent)
                            && !kept.contains(parent + ".*");
                })
                .sorted()
                .toList();
    }
}
