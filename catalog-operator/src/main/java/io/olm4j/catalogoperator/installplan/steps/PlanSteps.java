package io.olm4j.catalogoperator.installplan.steps;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.ObjectReference;
import io.olm4j.api.Kind;
import io.olm4j.api.installplan.BundleLookup;
import io.olm4j.api.installplan.Step;
import io.olm4j.api.installplan.StepResource;
import io.olm4j.api.installplan.StepStatus;
import io.olm4j.catalog.BundleOrigin;
import io.olm4j.catalog.BundlePointer;
import io.olm4j.catalog.CatalogKey;
import io.olm4j.catalogoperator.bundle.model.BundleManifests;
import io.olm4j.catalogoperator.bundle.model.UnpackedBundle;
import io.olm4j.json.JsonTrees;
import io.olm4j.resolution.BundleProperties;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** The steps that install one bundle: its ClusterServiceVersion, its other manifests, then the RBAC that it asks for. */
public final class PlanSteps {
    /** A plan holds several bundles and must fit etcd's 1.5 MB. */
    private static final int MAX_INLINE_CHARACTERS = 256 * 1024;

    private PlanSteps() {}

    /**
     * The steps for a bundle. Those of an image, or of a large inline bundle, point at their manifests.
     *
     * @param replaces the ClusterServiceVersion that the bundle's replaces, or empty
     * @param properties the value of the ClusterServiceVersion's properties annotation, or empty
     */
    public static List<Step> of(UnpackedBundle bundle, String namespace, String replaces, String properties) {
        BundleOrigin origin = bundle.origin();
        List<ObjectNode> manifests = bundle.manifests();
        boolean fromImage = !origin.image().isEmpty();
        boolean inline = !fromImage
                && manifests.stream()
                                .mapToLong(manifest -> manifest.toString().length())
                                .sum()
                        <= MAX_INLINE_CHARACTERS;
        ObjectNode csv =
                manifests.stream().filter(BundleManifests::isCsv).findFirst().orElseThrow();
        int csvIndex = manifests.indexOf(csv);
        String resolving = JsonTrees.name(csv);

        List<Step> steps = new ArrayList<>();
        String csvManifest = inline
                ? placed(csv, replaces, properties).toString()
                : new BundlePointer(origin, csvIndex, replaces, properties).toJson();
        steps.add(step(resolving, origin.catalog(), csv, csvManifest));
        for (int index : othersInOrder(manifests, !fromImage)) {
            ObjectNode object = manifests.get(index);
            String manifest = inline ? object.toString() : new BundlePointer(origin, index, "", "").toJson();
            steps.add(step(resolving, origin.catalog(), object, manifest));
        }
        steps.addAll(generated(csv, namespace, origin.catalog()));
        return List.copyOf(steps);
    }

    /** The steps for the RBAC that a ClusterServiceVersion asks for. */
    public static List<Step> generated(ObjectNode csv, String namespace, CatalogKey catalog) {
        return GeneratedRbac.of(csv, namespace).stream()
                .map(object -> step(JsonTrees.name(csv), catalog, object, object.toString()))
                .toList();
    }

    /** The record of where a bundle's image came from; empty if the catalog holds the manifests. */
    public static Optional<BundleLookup> lookup(UnpackedBundle bundle, String replaces, String properties) {
        BundleOrigin origin = bundle.origin();
        ObjectReference catalog = new ObjectReference();
        catalog.setNamespace(origin.catalog().namespace());
        catalog.setName(origin.catalog().name());
        return origin.image().isEmpty()
                ? Optional.empty()
                : Optional.of(
                        new BundleLookup(origin.image(), origin.name(), replaces, catalog, properties, List.of()));
    }

    /** A copy of a ClusterServiceVersion that says what resolution found out about it. */
    public static ObjectNode placed(ObjectNode csv, String replaces, String properties) {
        ObjectNode placed = csv.deepCopy();
        if (replaces.isEmpty()) {
            JsonTrees.child(placed, "spec").remove("replaces");
        } else {
            JsonTrees.child(placed, "spec").put("replaces", replaces);
        }
        if (!properties.isEmpty()) {
            JsonTrees.annotations(placed).put(BundleProperties.ANNOTATION, properties);
        }
        return placed;
    }

    private static List<Integer> othersInOrder(List<ObjectNode> manifests, boolean crdsFirst) {
        Predicate<Integer> isCrd = index -> JsonTrees.kind(manifests.get(index)).equals(Kind.CRD.name());
        return IntStream.range(0, manifests.size())
                .filter(index -> !BundleManifests.isCsv(manifests.get(index)))
                .boxed()
                .sorted(Comparator.comparing(index -> crdsFirst && !isCrd.test(index)))
                .toList();
    }

    private static Step step(String resolving, CatalogKey catalog, ObjectNode object, String manifest) {
        String kind = StepKind.stepNameFor(JsonTrees.kind(object));
        String written = JsonTrees.text(object, "/apiVersion");
        boolean implied = BundleManifests.isCsv(object) || written.isEmpty();
        String apiVersion = implied ? StepKind.named(kind).apiVersion() : written;
        int slash = apiVersion.indexOf('/');
        StepResource resource = new StepResource(
                apiVersion.substring(0, Math.max(slash, 0)),
                apiVersion.substring(slash + 1),
                kind,
                JsonTrees.name(object),
                catalog.name(),
                catalog.namespace(),
                manifest);
        return new Step(resolving, resource, StepStatus.UNKNOWN, null);
    }
}
