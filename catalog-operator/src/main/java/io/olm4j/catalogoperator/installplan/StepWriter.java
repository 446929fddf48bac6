package io.olm4j.catalogoperator.installplan;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.installplan.Step;
import io.olm4j.api.installplan.StepStatus;
import io.olm4j.catalogoperator.bundle.model.Manifests;
import io.olm4j.catalogoperator.installplan.steps.ComponentLabel;
import io.olm4j.catalogoperator.installplan.steps.DesiredObject;
import io.olm4j.catalogoperator.installplan.steps.Outcome;
import io.olm4j.catalogoperator.installplan.steps.Provenance;
import io.olm4j.catalogoperator.installplan.steps.Replacement;
import io.olm4j.catalogoperator.installplan.steps.StepKind;
import io.olm4j.catalogoperator.subscription.planning.InstalledCsv;
import io.olm4j.controller.Key;
import io.olm4j.controller.Kind;
import io.olm4j.controller.ResourceClient;
import io.olm4j.json.JsonTrees;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Writes the objects of one plan's steps. Each write can be repeated without harm. */
final class StepWriter {
    private final String namespace;
    private final ResourceClient own;
    private final ResourceClient scoped;
    private final Crds crds;
    private final Map<String, JsonNode> csvs = new HashMap<>();
    private final Map<String, JsonNode> discovered = new HashMap<>();

    /** Where the API server keeps a step's object. */
    record Target(Kind kind, boolean namespaced) {}

    /** {@code scoped} has the rights of the OperatorGroup's account, and is used for all but CRDs. */
    StepWriter(String namespace, ResourceClient own, ResourceClient scoped, Crds crds) {
        this.namespace = namespace;
        this.own = own;
        this.scoped = scoped;
        this.crds = crds;
    }

    /** Halts if the cluster does not serve the step's kind. */
    Target target(Step step, JsonNode manifest) {
        StepKind kind = StepKind.of(step);
        String apiVersion = DesiredObject.apiVersion(step, manifest);
        if (kind != StepKind.OTHER && apiVersion.equals(kind.apiVersion())) {
            return new Target(new Kind(apiVersion, kind.objectKind(), kind.plural()), kind.namespaced());
        }
        String name = step.resource().kind();
        String absent = "api-server resource not found installing " + name + " "
                + step.resource().name() + ": GroupVersionKind " + apiVersion + ", Kind=" + name
                + " not found on the cluster";
        if (kind == StepKind.CRD || !apiVersion.matches("([a-z0-9][-a-z0-9.]*/)?[a-z0-9]+")) {
            throw new ExecutionHaltedException(
                    Outcome.Kind.INVALID, absent + "; the operator needs a release for this version of Kubernetes");
        }
        JsonNode resource = discovered
                .computeIfAbsent(
                        apiVersion,
                        _ -> own.get((apiVersion.contains("/") ? "/apis/" : "/api/") + apiVersion)
                                .map(group -> group.path("resources"))
                                .orElse(MissingNode.getInstance()))
                .valueStream()
                .filter(served -> JsonTrees.kind(served).equals(name)
                        && !JsonTrees.text(served, "/name").contains("/"))
                .findFirst()
                .orElseThrow(() ->
                        new ExecutionHaltedException(Outcome.Kind.REFUSED, absent + "; install what provides it"));
        return new Target(
                new Kind(apiVersion, name, JsonTrees.text(resource, "/name")),
                resource.path("namespaced").asBoolean());
    }

    StepStatus write(Step step, ObjectNode manifest, Consumer<String> warnings) {
        Target target = target(step, manifest);
        ObjectNode desired = desired(step, manifest, target);
        StepKind kind = StepKind.of(step);
        if (kind == StepKind.CRD) {
            JsonNode csv = findCsv(step.resolving());
            return crds.write(own.onWarning(warnings), desired, new Key(namespace, step.resolving()), csv);
        }
        ResourceClient api = scoped.onWarning(warnings);
        Optional<ObjectNode> existing = own.get(target.kind(), Key.of(desired));
        mark(step, desired, existing.map(JsonNode.class::cast).orElse(MissingNode.getInstance()));
        if (existing.isEmpty()) {
            remember(api.create(target.kind(), desired));
            return StepStatus.CREATED;
        }
        if (JsonTrees.isBeingDeleted(existing.get())) {
            throw new ExecutionHaltedException(
                    Outcome.Kind.PASSING_ERROR,
                    "waiting for the old " + target.kind().name() + " " + JsonTrees.name(desired) + " to be deleted");
        }
        remember(existing.get());
        ObjectNode next = kind.keepsExisting() ? existing.get() : Replacement.of(existing.get(), desired);
        if (!next.equals(existing.get())) {
            api.update(target.kind(), next);
        }
        return StepStatus.PRESENT;
    }

    boolean createIfAbsent(Step step, ObjectNode manifest) {
        Target target = target(step, manifest);
        ObjectNode desired = desired(step, manifest, target);
        boolean absent = own.get(target.kind(), Key.of(desired)).isEmpty();
        if (absent) {
            mark(step, desired, MissingNode.getInstance());
            scoped.create(target.kind(), desired);
        }
        return absent;
    }

    private ObjectNode desired(Step step, ObjectNode manifest, Target target) {
        ObjectNode object = DesiredObject.of(step, manifest, namespace, target.namespaced(), this::csvUid);
        StepKind kind = StepKind.of(step);
        ComponentLabel.add(object, kind, kind == StepKind.CSV ? object : findCsv(step.resolving()), namespace);
        return object;
    }

    private void mark(Step step, ObjectNode desired, JsonNode existing) {
        StepKind kind = StepKind.of(step);
        InstalledCsv csv = kind.keepsExisting() ? null : InstalledCsv.read(findCsv(step.resolving()));
        if (csv != null && !csv.packageName().isEmpty()) {
            Provenance.of(namespace, csv.packageName()).mark(desired, existing);
        }
    }

    private void remember(ObjectNode object) {
        if (Manifests.isCsv(object)) {
            csvs.put(JsonTrees.name(object), object);
        }
    }

    private String csvUid(String name) {
        JsonNode csv = findCsv(name);
        if (csv.isMissingNode()) {
            throw new ExecutionHaltedException(
                    Outcome.Kind.REFUSED,
                    "the ClusterServiceVersion " + name + " that is to own the plan's objects does not exist");
        }
        return JsonTrees.text(csv, "/metadata/uid");
    }

    /** A missing node if there is none. */
    JsonNode findCsv(String name) {
        if (!name.isEmpty() && !csvs.containsKey(name)) {
            own.get(Kind.CSV, new Key(namespace, name)).ifPresent(this::remember);
        }
        return csvs.getOrDefault(name, MissingNode.getInstance());
    }
}
