package io.olm4j.catalogoperator.installplan;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.api.installplan.StepStatus;
import io.olm4j.api.release.Fingerprints;
import io.olm4j.api.release.Ownership;
import io.olm4j.api.release.Release;
import io.olm4j.catalogoperator.installplan.checks.CrdRetreat;
import io.olm4j.catalogoperator.installplan.checks.SharedCrd;
import io.olm4j.catalogoperator.installplan.steps.CrdReplacement;
import io.olm4j.catalogoperator.installplan.steps.ExecutionOutcome;
import io.olm4j.catalogoperator.installplan.steps.PlannedObject;
import io.olm4j.catalogoperator.release.ReleaseStore;
import io.olm4j.controller.ResourceClient;
import io.olm4j.csv.CrdUpgrade;
import io.olm4j.csv.PendingVersions;
import io.olm4j.json.JsonTrees;
import io.olm4j.naming.Annotations;
import io.olm4j.naming.Hashes;
import io.olm4j.naming.Owners;
import io.olm4j.release.InstalledOperator;
import io.olm4j.release.ReleaseClaim;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Checks and writes the CRDs of one bundle, always with the catalog-operator's own rights.
 *
 * @param limited whether the install is a tenant's, under a ServiceAccount, and so changes only CRDs of its own
 */
record CrdInstaller(ResourceClient api, ReleaseStore store, ReleaseDraft draft, boolean limited) {
    /** Adds what stands against the bundle's definition. */
    void check(PlannedObject planned, PlanObjections objections, Consumer<String> warn) {
        ObjectNode current = existing(planned).orElse(null);
        if (current == null) {
            return;
        }
        SharedCrd shared = shared(planned, current);
        switch (choose(planned, shared)) {
            case SharedCrd.Choice.Keep _ ->
                retreat(planned, shared)
                        .map(CrdRetreat::losses)
                        .filter(losses -> !losses.isEmpty()
                                && new StoredResources(api, new CrdUpgrade(current, current)).mayExist())
                        .ifPresent(objections.losses()::addAll);
            case SharedCrd.Choice.Clash(String message) -> objections.clashes().add(message);
            case SharedCrd.Choice.Replace _ -> {
                boolean converted = CrdUpgrade.convertsByWebhook(planned.manifest())
                        || CrdReplacement.convertsFor(draft.csv(), planned.id().name());
                objections
                        .losses()
                        .addAll(new StoredResources(api, new CrdUpgrade(current, planned.manifest()))
                                .check(converted, warn));
                objections.losses().addAll(shared.withdrawnFromOthers());
            }
        }
    }

    boolean keeps(PlannedObject planned) {
        return api.get(Kind.CRD, planned.id().key())
                .filter(current -> choose(planned, shared(planned, current)) instanceof SharedCrd.Choice.Keep)
                .isPresent();
    }

    StepStatus write(PlannedObject planned, Consumer<String> warnings) {
        ResourceClient writer = api.onWarning(warnings).metadataOnly();
        ObjectNode desired = draft.desired(planned);
        InstalledOperator operator = draft.operator();
        if (draft.isOfAPackage()) {
            JsonTrees.annotations(desired)
                    .put(Annotations.DEFINED_BY, operator.packageName() + "/" + operator.version());
        }
        ObjectNode current = existing(planned).orElse(null);
        if (current == null) {
            note(planned, Ownership.CREATED, writer.create(Kind.CRD, announced(desired)));
            return StepStatus.WAITING_FOR_API;
        }
        SharedCrd shared = shared(planned, current);
        ObjectNode next = switch (choose(planned, shared)) {
            case SharedCrd.Choice.Replace _ ->
                announced(CrdReplacement.of(current, desired, draft.csv(), new Key(draft.namespace(), operator.csv())));
            case SharedCrd.Choice.Keep _ when isForeign(planned, shared) -> current;
            // On a CRD that names no author, the annotation would pass for a sign that it came from this package.
            case SharedCrd.Choice.Keep _ ->
                shared.isOfThePackage() || current.at("/metadata/annotations").has(Annotations.DEFINED_BY)
                        ? announced(
                                retreat(planned, shared).map(CrdRetreat::next).orElseGet(current::deepCopy))
                        : current;
            case SharedCrd.Choice.Clash(String message) ->
                throw new ExecutionHaltedException(ExecutionOutcome.Kind.CLASH, message);
        };
        if (!next.equals(current)) {
            writer.update(Kind.CRD, next);
        }
        note(
                planned,
                claim(planned)
                        .filter(own -> own.isOf(current))
                        .map(own -> own.object().ownership())
                        .orElse(shared.others().isEmpty() ? Ownership.FOUND : Ownership.SHARED),
                current);
        return CrdWatch.isEstablished(current) ? StepStatus.PRESENT : StepStatus.WAITING_FOR_API;
    }

    /** A bundle that is only being put back leaves its CRDs as they are. */
    private SharedCrd.Choice choose(PlannedObject planned, SharedCrd shared) {
        boolean writtenBefore = claim(planned)
                .filter(own -> own.isOf(shared.current())
                        && own.object().fingerprints().equals(fingerprints(planned)))
                .isPresent();
        List<String> needed = draft.csv()
                .at("/spec/customresourcedefinitions/owned")
                .valueStream()
                .filter(owned ->
                        JsonTrees.text(owned, "/name").equals(planned.id().name()))
                .map(owned -> JsonTrees.text(owned, "/version"))
                .filter(CrdUpgrade.served(planned.manifest())::contains)
                .toList();
        if (writtenBefore) {
            return new SharedCrd.Choice.Keep();
        }
        if (isForeign(planned, shared)) {
            return shared.chooseAsGuest(
                    needed, CrdReplacement.convertsFor(draft.csv(), planned.id().name()));
        }
        return draft.goesBack() ? shared.chooseGoingBack(needed) : shared.choose(needed);
    }

    private boolean isForeign(PlannedObject planned, SharedCrd shared) {
        if (!limited || Owners.isHandedOver(shared.current())) {
            return false;
        }
        boolean created = claim(planned)
                .filter(own -> own.isOf(shared.current()) && own.object().ownership() == Ownership.CREATED)
                .isPresent();
        // After a takeover or a reinstall, only the CRD itself tells.
        boolean onlyOurs = shared.isOfThePackage()
                && shared.others().isEmpty()
                && alongside(shared.current())
                        .map(Key::namespace)
                        .distinct()
                        .toList()
                        .equals(List.of(draft.namespace()));
        return !created && !onlyOurs;
    }

    /** Only where the conversion is this operator's own, or is about to be. */
    private Optional<CrdRetreat> retreat(PlannedObject planned, SharedCrd shared) {
        ObjectNode current = (ObjectNode) shared.current();
        boolean own = JsonTrees.text(current, "/spec/conversion/webhook/clientConfig/service/namespace")
                        .equals(draft.namespace())
                || PendingVersions.awaited(current).startsWith(draft.namespace() + "/");
        return Optional.of(new CrdRetreat(
                        current,
                        planned.manifest(),
                        CrdReplacement.convertsFor(draft.csv(), planned.id().name())))
                .filter(_ -> draft.goesBack() && own);
    }

    /** The CRD's annotations name its users too, among them any whose record has not been recovered yet. */
    private SharedCrd shared(PlannedObject planned, ObjectNode current) {
        Release release = draft.release();
        Stream<InstalledOperator> annotated = alongside(current)
                .flatMap(csv -> store.operator(csv).stream())
                .filter(other -> !other.belongsTo(release));
        List<InstalledOperator> others = Stream.concat(
                        store.otherClaims(release, planned.id()).stream().map(ReleaseClaim::operator), annotated)
                .toList();
        List<InstalledOperator> predecessors = release.spec().csvNames().stream()
                .filter(csv -> !csv.equals(draft.operator().csv()))
                .flatMap(csv -> store.operator(new Key(draft.namespace(), csv)).stream())
                .toList();
        return new SharedCrd(current, planned.manifest(), draft.operator(), predecessors, others);
    }

    /** Names this ClusterServiceVersion among the CRD's users, and no longer those that have gone. */
    private ObjectNode announced(ObjectNode crd) {
        alongside(crd)
                .filter(csv -> csv.name().isEmpty() || api.get(Kind.CSV, csv).isEmpty())
                .toList()
                .forEach(gone -> JsonTrees.annotations(crd)
                        .remove(Annotations.installedAlongside(gone.namespace(), gone.name())));
        Key csv = new Key(draft.namespace(), draft.operator().csv());
        if (!csv.name().isEmpty()) {
            JsonTrees.annotations(crd).put(Annotations.installedAlongside(csv.namespace(), csv.name()), csv.toString());
        }
        return crd;
    }

    private static Stream<Key> alongside(JsonNode crd) {
        return crd.at("/metadata/annotations")
                .propertyStream()
                .filter(annotation -> annotation.getKey().startsWith(Annotations.INSTALLED_ALONGSIDE_PREFIX))
                .map(annotation -> annotation.getValue().asText().split("/", -1))
                .filter(parts -> parts.length == 2)
                .map(parts -> new Key(parts[0], parts[1]));
    }

    private void note(PlannedObject planned, Ownership ownership, JsonNode crd) {
        draft.note(planned.id(), ownership, JsonTrees.uid(crd), false, fingerprints(planned));
    }

    /** A definition is replaced whole or not at all, so one hash will do. */
    private Fingerprints fingerprints(PlannedObject planned) {
        return new Fingerprints(
                Hashes.fnv(draft.operator().csv() + planned.manifest().path("spec")), Map.of(), Map.of());
    }

    private Optional<ReleaseClaim> claim(PlannedObject planned) {
        return ReleaseClaim.of(draft.release(), planned.id());
    }

    private Optional<ObjectNode> existing(PlannedObject planned) {
        return api.get(Kind.CRD, planned.id().key()).map(ExecutionHaltedException::unlessBeingDeleted);
    }
}
