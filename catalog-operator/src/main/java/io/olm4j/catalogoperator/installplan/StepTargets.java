package io.olm4j.catalogoperator.installplan;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.api.installplan.Step;
import io.olm4j.api.release.ObjectId;
import io.olm4j.catalogoperator.installplan.steps.ExecutionOutcome;
import io.olm4j.catalogoperator.installplan.steps.PlannedObject;
import io.olm4j.catalogoperator.installplan.steps.StepKind;
import io.olm4j.catalogoperator.installplan.steps.StepObject;
import io.olm4j.controller.ResourceClient;
import io.olm4j.json.JsonTrees;
import java.util.Collection;
import java.util.Optional;

/** Finds out where the API server keeps the objects of one plan's steps. */
final class StepTargets {
    private final String namespace;
    private final ApiDiscovery discovery;

    StepTargets(String namespace, ResourceClient api) {
        this.namespace = namespace;
        this.discovery = new ApiDiscovery(api);
    }

    /** Halts if the step's kind is neither served by the cluster nor defined by one of the plan's {@code manifests}. */
    PlannedObject locate(Step step, ObjectNode manifest, Collection<ObjectNode> manifests) {
        StepKind kind = StepKind.of(step);
        String apiVersion = StepObject.apiVersion(step, manifest);
        if (kind != StepKind.OTHER && apiVersion.equals(kind.apiVersion())) {
            return planned(step, manifest, kind.type(), kind.namespaced());
        }
        String name = step.resource().kind();
        String absent = "api-server resource not found installing " + name + " "
                + step.resource().name() + ": GroupVersionKind " + apiVersion + ", Kind=" + name
                + " not found on the cluster";
        if (kind == StepKind.CRD || !ApiDiscovery.isApiVersion(apiVersion)) {
            throw new ExecutionHaltedException(
                    ExecutionOutcome.Kind.INVALID,
                    absent + "; the operator needs a release for this version of Kubernetes");
        }
        Optional<JsonNode> definition = definitionOf(step, manifests);
        if (definition.isPresent()) {
            Kind defined = new Kind(apiVersion, name, JsonTrees.text(definition.get(), "/names/plural"));
            return planned(
                    step,
                    manifest,
                    defined,
                    JsonTrees.text(definition.get(), "/scope").equals("Namespaced"));
        }
        JsonNode resource = discovery
                .resource(apiVersion, name)
                .orElseThrow(() -> new ExecutionHaltedException(
                        ExecutionOutcome.Kind.REFUSED, absent + "; install what provides it"));
        return planned(
                step,
                manifest,
                new Kind(apiVersion, name, JsonTrees.text(resource, "/name")),
                resource.path("namespaced").asBoolean());
    }

    /** The spec of the CRD among the manifests that defines the step's kind. */
    static Optional<JsonNode> definitionOf(Step step, Collection<ObjectNode> manifests) {
        return manifests.stream()
                .map(manifest -> manifest.path("spec"))
                .filter(spec -> StepKind.of(step) == StepKind.OTHER
                        && JsonTrees.text(spec, "/names/kind")
                                .equals(step.resource().kind()))
                .findFirst();
    }

    private PlannedObject planned(Step step, ObjectNode manifest, Kind kind, boolean namespaced) {
        String name = JsonTrees.name(manifest).isEmpty() ? step.resource().name() : JsonTrees.name(manifest);
        return new PlannedObject(step, manifest, ObjectId.of(kind, new Key(namespaced ? namespace : "", name)));
    }
}
