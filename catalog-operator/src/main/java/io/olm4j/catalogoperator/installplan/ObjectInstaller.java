package io.olm4j.catalogoperator.installplan;

import static io.olm4j.json.JsonTrees.object;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.installplan.StepStatus;
import io.olm4j.api.release.Fingerprints;
import io.olm4j.api.release.ObjectId;
import io.olm4j.api.release.Ownership;
import io.olm4j.api.release.Release;
import io.olm4j.catalogoperator.installplan.steps.ExecutionOutcome;
import io.olm4j.catalogoperator.installplan.steps.PlannedObject;
import io.olm4j.catalogoperator.installplan.steps.StepKind;
import io.olm4j.catalogoperator.release.ObjectWatch;
import io.olm4j.catalogoperator.release.ReleaseStore;
import io.olm4j.catalogoperator.release.model.ObjectDecision;
import io.olm4j.catalogoperator.release.model.OwnershipRules;
import io.olm4j.catalogoperator.release.model.ThreeWayMerge;
import io.olm4j.controller.ApiException;
import io.olm4j.controller.ResourceClient;
import io.olm4j.json.JsonTrees;
import io.olm4j.naming.Annotations;
import io.olm4j.naming.Owners;
import io.olm4j.release.ObjectKinds;
import io.olm4j.release.ReleaseClaim;
import io.olm4j.release.ReleaseMarks;
import io.olm4j.release.ValueHashes;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Checks and writes one bundle's objects other than CRDs, as {@link OwnershipRules} decides. Writes can be repeated. */
final class ObjectInstaller {
    private final ObjectRecreator recreator;
    private final ResourceClient own;
    private final ResourceClient scoped;
    private final ReleaseStore store;
    private final ObjectWatch watch;
    private final ReleaseDraft draft;

    /** The objects as this pass has read or written them. Every write names the version that was judged. */
    private final Map<ObjectId, Optional<ObjectNode>> seen;

    /** {@code scoped} has the rights of the OperatorGroup's account. The bundles of a plan share {@code seen}. */
    ObjectInstaller(
            ObjectRecreator recreator,
            ResourceClient own,
            ResourceClient scoped,
            ReleaseStore store,
            ObjectWatch watch,
            ReleaseDraft draft,
            Map<ObjectId, Optional<ObjectNode>> seen) {
        this.recreator = recreator;
        this.own = own;
        this.scoped = scoped;
        this.store = store;
        this.watch = watch;
        this.draft = draft;
        this.seen = seen;
    }

    /** Adds any clash, and enters the object in the draft. Returns whether it is yet to be created. */
    boolean check(PlannedObject planned, PlanObjections objections) {
        ObjectNode desired = draft.desired(planned);
        ObjectDecision decision = decide(planned.id(), desired);
        boolean derived = ObjectKinds.isGenerated(desired);
        switch (decision) {
            case ObjectDecision.Clash(String message) -> objections.clashes().add(message);
            case ObjectDecision.Create(Ownership ownership) -> draft.expect(planned.id(), ownership, derived);
            case ObjectDecision.Merge _, ObjectDecision.Keep _, ObjectDecision.LeaveMissing _ ->
                draft.expect(planned.id(), Ownership.FOUND, derived);
        }
        return decision instanceof ObjectDecision.Create;
    }

    /** A ClusterServiceVersion, a Subscription or a copied Secret, of which one that exists is left as it is. */
    StepStatus createIfAbsent(PlannedObject planned, Consumer<String> warnings) {
        Optional<ObjectNode> existing = live(planned.id());
        ObjectNode object = existing.orElseGet(
                () -> scoped.onWarning(warnings).create(planned.id().type(), draft.desired(planned)));
        seen.put(planned.id(), Optional.of(object));
        if (planned.kind() == StepKind.CSV) {
            draft.csvIsNow(object);
        }
        return existing.isPresent() ? StepStatus.PRESENT : StepStatus.CREATED;
    }

    /**
     * @param repeated whether an earlier step of the bundle has the same object, as when it ships the account that its
     *     permissions name
     */
    StepStatus write(PlannedObject planned, boolean repeated, Listener listener) {
        ObjectId id = planned.id();
        ObjectNode desired = draft.desired(planned);
        if (!Owners.csvs(desired).isEmpty() && JsonTrees.uid(draft.csv()).isEmpty()) {
            throw new ExecutionHaltedException(
                    ExecutionOutcome.Kind.REFUSED,
                    "the ClusterServiceVersion " + draft.operator().csv()
                            + " that is to own the plan's objects does not exist");
        }
        ResourceClient writer = scoped.onWarning(listener::warned);
        boolean marksOnly = ObjectKinds.isGenerated(desired) || (repeated && ObjectKinds.isAccount(id));
        switch (decide(id, desired)) {
            case ObjectDecision.Clash(String message) ->
                throw new ExecutionHaltedException(ExecutionOutcome.Kind.CLASH, message);
            case ObjectDecision.LeaveMissing _ -> {}
            case ObjectDecision.Create(Ownership ownership) -> {
                new ReleaseMarks(draft.release()).mark(desired, desired);
                ObjectNode stored = writer.create(id.type(), desired);
                note(id, ownership, stored, new ThreeWayMerge(object(), desired, Fingerprints.NONE).after(stored));
                return StepStatus.CREATED;
            }
            case ObjectDecision.Merge(Ownership ownership, Fingerprints base)
            when marksOnly ->
                note(
                        id,
                        ownership,
                        update(
                                writer,
                                id,
                                ownership,
                                desired,
                                live(id).orElseThrow().deepCopy()),
                        base);
            case ObjectDecision.Merge(Ownership ownership, Fingerprints base) -> {
                ThreeWayMerge merge = new ThreeWayMerge(live(id).orElseThrow(), desired, base);
                ObjectNode stored = updateOrRecreate(writer, id, ownership, desired, merge, listener);
                note(id, ownership, stored, merge.after(stored));
                listener.overridden(id, merge.overridden());
            }
            case ObjectDecision.Keep(Ownership ownership, Fingerprints base) -> {
                ObjectNode stored = update(
                        writer, id, ownership, desired, live(id).orElseThrow().deepCopy());
                note(
                        id,
                        ownership,
                        stored,
                        new Fingerprints(ValueHashes.ofManifest(desired), base.shipped(), base.defaulted()));
            }
        }
        return StepStatus.PRESENT;
    }

    /** Hears of what is worth an Event but stops nothing. */
    interface Listener {
        default void warned(String text) {}

        default void recreated(ObjectId id) {}

        /** The paths, which may be none, at which somebody's value has stayed in place of the bundle's. */
        default void overridden(ObjectId id, List<String> paths) {}
    }

    private ObjectDecision decide(ObjectId id, ObjectNode desired) {
        Release release = draft.release();
        OwnershipRules rules =
                new OwnershipRules(release, draft.operator(), id, desired, store.otherClaims(release, id));
        return live(id).map(live -> rules.forExisting(live, store::installedOperators))
                .orElseGet(() -> rules.forAbsent(object -> watch.wasChanged(release, object)));
    }

    /** The API server alone knows which fields of which kinds are immutable, so an update is tried first. */
    private ObjectNode updateOrRecreate(
            ResourceClient writer,
            ObjectId id,
            Ownership ownership,
            ObjectNode desired,
            ThreeWayMerge merge,
            Listener listener) {
        ObjectNode live = live(id).orElseThrow();
        try {
            if (!ObjectRecreator.isInterrupted(live)
                    && (ownership == Ownership.FOUND || !merge.givesServiceAnAddress())) {
                return update(writer, id, ownership, desired, merge.merged());
            }
        } catch (ApiException e) {
            if (!e.isInvalid()) {
                throw e;
            }
            if (ownership == Ownership.FOUND) {
                throw new ApiException(
                        e.code(),
                        e.reason(),
                        "%s; to have it deleted and created again, annotate it with %s=true"
                                .formatted(e.getMessage(), Annotations.ADOPT));
            }
        }
        ObjectNode stored = recreator.recreate(writer, id, live, marked(merge.mergedAsNew(), ownership, desired));
        listener.recreated(id);
        return stored;
    }

    private ObjectNode update(
            ResourceClient writer, ObjectId id, Ownership ownership, ObjectNode desired, ObjectNode content) {
        ObjectNode live = live(id).orElseThrow();
        ObjectNode next = marked(content, ownership, desired);
        if (ObjectRecreator.isInterrupted(live)) {
            return recreator.recreate(writer, id, live, next);
        }
        if (ReleaseClaim.of(draft.release(), id)
                .filter(claim -> !List.of("", JsonTrees.uid(live))
                        .contains(claim.object().uid()))
                .isPresent()) {
            // It may have been recreated by a pass that did not get to record that.
            recreator.dropCopy(id);
        }
        return next.equals(live) ? live : writer.update(id.type(), next);
    }

    private ObjectNode marked(ObjectNode object, Ownership ownership, ObjectNode desired) {
        if (ownership != Ownership.FOUND) {
            new ReleaseMarks(draft.release()).mark(object, desired);
        }
        return object;
    }

    private void note(ObjectId id, Ownership ownership, ObjectNode stored, Fingerprints fingerprints) {
        boolean derived = ObjectKinds.isGenerated(stored);
        // What a dry run has made has no resource version, and must not pass for the copy of a deleted object.
        if (!own.isDryRun()) {
            seen.put(id, Optional.of(stored));
        }
        draft.note(id, ownership, JsonTrees.uid(stored), derived, derived ? Fingerprints.NONE : fingerprints);
    }

    private Optional<ObjectNode> live(ObjectId id) {
        return seen.computeIfAbsent(
                        id, _ -> own.getWithManagers(id.type(), id.key()).or(() -> interrupted(id)))
                .map(ExecutionHaltedException::unlessBeingDeleted);
    }

    private Optional<ObjectNode> interrupted(ObjectId id) {
        return ReleaseClaim.of(draft.release(), id)
                .filter(claim -> !claim.object().uid().isEmpty())
                .flatMap(claim -> recreator.interrupted(id).filter(claim::isOf));
    }
}
