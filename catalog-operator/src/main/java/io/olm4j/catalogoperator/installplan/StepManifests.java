package io.olm4j.catalogoperator.installplan;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.ObjectReference;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.api.installplan.BundleLookup;
import io.olm4j.api.installplan.Step;
import io.olm4j.catalog.BundleOrigin;
import io.olm4j.catalog.BundlePointer;
import io.olm4j.catalog.CatalogKey;
import io.olm4j.catalogoperator.bundle.BundleFetchQueue;
import io.olm4j.catalogoperator.bundle.model.BundleManifests;
import io.olm4j.catalogoperator.bundle.model.BundleState;
import io.olm4j.catalogoperator.bundle.model.ConfigMapBundle;
import io.olm4j.catalogoperator.bundle.model.UnpackedBundle;
import io.olm4j.catalogoperator.config.Settings;
import io.olm4j.catalogoperator.installplan.steps.ExecutionOutcome;
import io.olm4j.catalogoperator.installplan.steps.GeneratedRbac;
import io.olm4j.catalogoperator.installplan.steps.PlanSteps;
import io.olm4j.catalogoperator.installplan.steps.StepKind;
import io.olm4j.controller.ResourceClient;
import io.olm4j.json.JsonTrees;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds the manifests of one plan's steps: in the step, in a bundle, or in a ConfigMap of the original OLM. */
final class StepManifests {
    private final String namespace;
    private final ResourceClient api;
    private final BundleFetchQueue bundles;
    private final Settings settings;
    private final Map<BundleOrigin, UnpackedBundle> unpacked = new HashMap<>();
    private final Map<Key, List<ObjectNode>> configMaps = new HashMap<>();

    StepManifests(String namespace, ResourceClient api, BundleFetchQueue bundles, Settings settings) {
        this.namespace = namespace;
        this.api = api;
        this.bundles = bundles;
        this.settings = settings;
    }

    /** Spares fetching these again. */
    StepManifests having(List<UnpackedBundle> atHand) {
        atHand.forEach(bundle -> unpacked.put(bundle.origin(), bundle));
        return this;
    }

    /** The steps of a bundle that the plan's author has named but not unpacked. */
    List<Step> stepsOf(BundleLookup lookup) {
        ObjectReference ref = lookup.catalogSourceRef();
        CatalogKey catalog = new CatalogKey(
                requireNonNullElse(ref.getNamespace(), namespace), requireNonNullElse(ref.getName(), ""));
        UnpackedBundle bundle = bundle(new BundleOrigin(catalog, "", "", lookup.identifier(), lookup.path(), ""));
        return PlanSteps.of(bundle, namespace, lookup.replaces(), requireNonNullElse(lookup.properties(), ""));
    }

    /** The steps of a bundle that is installed, for the sake of its manifests. */
    List<Step> stepsOf(BundleOrigin origin) {
        return PlanSteps.of(bundle(origin), namespace, "", "");
    }

    ObjectNode of(Step step) {
        try {
            if (StepKind.of(step) == StepKind.COPIED_SECRET) {
                return copiedSecret(step);
            }
            ObjectNode manifest =
                    BundleManifests.parse(requireNonNullElse(step.resource().manifest(), ""));
            Optional<BundlePointer> pointer = BundlePointer.from(manifest);
            if (pointer.isPresent()) {
                return inBundle(step, pointer.get());
            }
            boolean pointsAtConfigMap =
                    JsonTrees.kind(manifest).equals("ConfigMap") && manifest.has("catalogSourceName");
            return pointsAtConfigMap ? inConfigMap(step, manifest) : manifest;
        } catch (IllegalArgumentException | IOException e) {
            throw new ExecutionHaltedException(
                    ExecutionOutcome.Kind.INVALID,
                    "cannot read the manifest of " + describe(step) + ": " + e.getMessage());
        }
    }

    private ObjectNode copiedSecret(Step step) {
        Key key = new Key(settings.globalNamespace(), step.resource().name());
        ObjectNode secret = api.get(Kind.SECRET, key)
                .orElseThrow(() -> new ExecutionHaltedException(
                        ExecutionOutcome.Kind.REFUSED, "the Secret " + key + " does not exist"));
        return secret.retain("type", "data");
    }

    private ObjectNode inBundle(Step step, BundlePointer pointer) {
        List<ObjectNode> manifests = bundle(pointer.origin()).manifests();
        if (pointer.index() < 0 || pointer.index() >= manifests.size()) {
            throw new IllegalArgumentException("the bundle has no manifest number " + pointer.index());
        }
        return placed(step, manifests.get(pointer.index()), pointer.replaces(), pointer.properties());
    }

    private UnpackedBundle bundle(BundleOrigin origin) {
        return unpacked.computeIfAbsent(origin, _ -> switch (bundles.unpack(namespace, origin)) {
            case BundleState.Ready ready -> ready.bundle();
            case BundleState.Pending pending ->
                throw new ExecutionHaltedException(ExecutionOutcome.Kind.WAITING, pending.message());
            case BundleState.Failed failed ->
                throw new ExecutionHaltedException(ExecutionOutcome.Kind.PASSING_ERROR, failed.message());
        });
    }

    private ObjectNode inConfigMap(Step step, JsonNode pointer) throws IOException {
        Key key = new Key(JsonTrees.text(pointer, "/namespace"), JsonTrees.text(pointer, "/name"));
        if (!settings.isVisible(key.namespace(), namespace)) {
            throw new IllegalArgumentException("the ConfigMap " + key + " belongs to another namespace");
        }
        if (!configMaps.containsKey(key)) {
            ObjectNode configMap = api.get(Kind.CONFIG_MAP, key)
                    .orElseThrow(() -> new ExecutionHaltedException(
                            ExecutionOutcome.Kind.REFUSED,
                            "the ConfigMap " + key
                                    + " with the unpacked bundle is gone; delete the plan to get a new one"));
            configMaps.put(key, ConfigMapBundle.manifests(configMap));
        }
        ObjectNode manifest = configMaps.getOrDefault(key, List.of()).stream()
                .filter(object -> StepKind.stepNameFor(JsonTrees.kind(object))
                        .equals(step.resource().kind()))
                .filter(object -> JsonTrees.name(object).equals(step.resource().name()))
                .findFirst()
                .orElseGet(() -> generated(step, configMaps.getOrDefault(key, List.of())));
        return placed(step, manifest, JsonTrees.text(pointer, "/replaces"), JsonTrees.text(pointer, "/properties"));
    }

    /** The original OLM points at the ConfigMap for generated RBAC too, and derives it anew. */
    private ObjectNode generated(Step step, List<ObjectNode> manifests) {
        return manifests.stream()
                .filter(BundleManifests::isCsv)
                .flatMap(csv -> GeneratedRbac.of(csv, namespace).stream())
                .filter(object -> JsonTrees.kind(object).equals(step.resource().kind())
                        && JsonTrees.name(object).equals(step.resource().name()))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("the unpacked bundle does not hold it"));
    }

    private static ObjectNode placed(Step step, ObjectNode manifest, String replaces, String properties) {
        return StepKind.of(step) == StepKind.CSV ? PlanSteps.placed(manifest, replaces, properties) : manifest;
    }

    private static String describe(Step step) {
        return step.resource().kind() + " " + step.resource().name();
    }
}
