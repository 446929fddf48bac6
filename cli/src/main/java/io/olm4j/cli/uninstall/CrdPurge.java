package io.olm4j.cli.uninstall;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.api.release.ObjectId;
import io.olm4j.api.release.Ownership;
import io.olm4j.api.release.Release;
import io.olm4j.api.release.ReleaseObject;
import io.olm4j.cli.invocation.ClusterAccess;
import io.olm4j.json.JsonTrees;
import io.olm4j.uninstall.CustomResourceCounter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Deletes the CRDs that only the leaving operators use. No resource goes that was not named before the question. */
final class CrdPurge {
    private final ClusterAccess cluster;
    private final UninstallPreview preview;
    private final List<Doomed> doomed = new ArrayList<>();

    private record Doomed(ObjectNode crd, Kind kind, List<JsonNode> resources) {}

    /** Moves what it will delete to the preview's list of what goes. */
    CrdPurge(ClusterAccess cluster, UninstallPreview preview) {
        this.cluster = cluster;
        this.preview = preview;
        List<ObjectNode> staying = stayingCsvs();
        Set<ObjectId> seen = new HashSet<>();
        for (Release release : preview.leavingReleases()) {
            release.spec().objects().stream()
                    .filter(object -> object.id().hasType(Kind.CRD) && seen.add(object.id()))
                    .forEach(object -> cluster.api()
                            .get(Kind.CRD, object.id().key())
                            .ifPresent(crd -> judge(object, crd, staying)));
        }
    }

    /** While their operator still runs, so that it handles their finalizers. */
    void deleteResources() {
        doomed.forEach(each -> each.resources()
                .forEach(resource -> cluster.api().delete(each.kind(), Key.of(resource), JsonTrees.uid(resource))));
    }

    /** Those of the named resources that are still there. */
    List<String> remainingResources() {
        List<String> remaining = new ArrayList<>();
        for (Doomed each : doomed) {
            Set<String> named = each.resources().stream().map(JsonTrees::uid).collect(Collectors.toSet());
            resourcesOf(each.kind()).stream()
                    .filter(resource -> named.contains(JsonTrees.uid(resource)))
                    .forEach(resource -> remaining.add(each.kind().name() + " " + Key.of(resource)));
        }
        return remaining;
    }

    /** Returns those that have come into use since the question, and therefore stay. */
    List<String> deleteDefinitions() {
        List<ObjectNode> staying = stayingCsvs();
        List<String> spared = new ArrayList<>();
        for (Doomed each : doomed) {
            if (user(each.crd(), staying).isEmpty() && resourcesOf(each.kind()).isEmpty()) {
                cluster.api().delete(Kind.CRD, Key.of(each.crd()), JsonTrees.uid(each.crd()));
            } else {
                spared.add(JsonTrees.name(each.crd()));
            }
        }
        return spared;
    }

    private void judge(ReleaseObject recorded, ObjectNode crd, List<ObjectNode> staying) {
        String id = recorded.id().toString();
        Optional<Kind> kind = CustomResourceCounter.kindOf(crd);
        List<JsonNode> resources = kind.map(this::resourcesOf).orElse(List.of());
        Optional<String> reason = user(crd, staying)
                .or(() -> preview.otherClaimants(recorded.id()).findFirst())
                .map(user -> user + " uses it")
                .or(() -> Optional.of("it was there before the operator")
                        .filter(_ -> recorded.ownership() == Ownership.FOUND))
                .or(() -> Optional.of("it serves no version, so its resources cannot be listed")
                        .filter(_ -> kind.isEmpty()))
                .or(() -> resources.stream()
                        .map(Key::of)
                        .filter(key -> !isServed(key.namespace()))
                        .findFirst()
                        .map(key ->
                                "it has the resource " + key + ", in a namespace that this operator does not serve"));
        if (reason.isPresent()) {
            preview.stays().put(id, reason.get());
            return;
        }
        doomed.add(new Doomed(crd, kind.orElseThrow(), resources));
        preview.stays().remove(id);
        preview.goes().add(id);
        resources.forEach(resource -> preview.goes().add(kind.orElseThrow().name() + " " + Key.of(resource)));
    }

    private boolean isServed(String namespace) {
        return namespace.isEmpty()
                || namespace.equals(preview.namespace())
                || preview.leavingCsvs().stream().anyMatch(csv -> csv.serves(namespace));
    }

    private List<JsonNode> resourcesOf(Kind kind) {
        List<JsonNode> resources = new ArrayList<>();
        cluster.api()
                .forEach(
                        kind,
                        "",
                        "",
                        resource -> resources.add(JsonTrees.object(
                                "metadata", JsonTrees.metadata(resource).retain("namespace", "name", "uid"))));
        return resources;
    }

    private List<ObjectNode> stayingCsvs() {
        Set<Key> leaving = preview.leavingCsvs().stream()
                .map(csv -> new Key(preview.namespace(), csv.name()))
                .collect(Collectors.toSet());
        return cluster.list(Kind.CSV, "").stream()
                .filter(csv -> !leaving.contains(Key.of(csv)))
                .toList();
    }

    /** An operator that owns it or requires it. */
    private static Optional<String> user(JsonNode crd, List<ObjectNode> csvs) {
        return csvs.stream()
                .filter(csv -> csv.at("/spec/customresourcedefinitions")
                        .valueStream()
                        .anyMatch(list -> !JsonTrees.find(list, "name", JsonTrees.name(crd))
                                .isMissingNode()))
                .map(csv -> Key.of(csv).toString())
                .findFirst();
    }
}
