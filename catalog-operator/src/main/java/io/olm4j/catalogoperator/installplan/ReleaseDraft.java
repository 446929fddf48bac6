package io.olm4j.catalogoperator.installplan;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.release.Fingerprints;
import io.olm4j.api.release.ObjectId;
import io.olm4j.api.release.Ownership;
import io.olm4j.api.release.Release;
import io.olm4j.api.release.ReleaseObject;
import io.olm4j.api.release.ReleaseSpec;
import io.olm4j.api.release.Revision;
import io.olm4j.catalogoperator.cache.Subscribers;
import io.olm4j.catalogoperator.installplan.steps.ComponentLabel;
import io.olm4j.catalogoperator.installplan.steps.PlannedObject;
import io.olm4j.catalogoperator.installplan.steps.StepKind;
import io.olm4j.catalogoperator.installplan.steps.StepObject;
import io.olm4j.catalogoperator.release.ReleaseStore;
import io.olm4j.catalogoperator.release.model.Revisions;
import io.olm4j.csv.DeploymentOverrides;
import io.olm4j.csv.DeploymentPatches;
import io.olm4j.json.JsonTrees;
import io.olm4j.release.InstalledOperator;
import io.olm4j.resolution.MoveDirection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One bundle on its way into a release: its ClusterServiceVersion, and the record as far as it has got. */
final class ReleaseDraft {
    private final ReleaseStore store;
    private final Revision revision;
    private final MoveDirection direction;
    private final String failure;
    private final Map<ObjectId, ReleaseObject> objects = new LinkedHashMap<>();
    private Release stored;
    private JsonNode csv;

    /** {@code csv} is the one in the cluster, or else its manifest, or else a missing node. {@code failure} is what a rollback answers. */
    ReleaseDraft(
            ReleaseStore store,
            Release stored,
            Revision revision,
            JsonNode csv,
            MoveDirection direction,
            String failure) {
        this.failure = failure;
        this.direction = direction;
        this.store = store;
        this.stored = stored;
        this.revision = revision;
        this.csv = csv;
        stored.spec().objects().forEach(object -> objects.put(object.id(), object));
    }

    String namespace() {
        return stored.getMetadata().getNamespace();
    }

    InstalledOperator operator() {
        return new InstalledOperator(namespace(), revision.csv(), stored.spec().packageName(), revision.version());
    }

    /** False for a hand-written plan. */
    boolean isOfAPackage() {
        return !Revisions.packageOf(revision).isEmpty();
    }

    boolean goesBack() {
        return direction != MoveDirection.FORWARD;
    }

    DeploymentOverrides overrides() {
        ReleaseSpec spec = withSubscribersOverrides(release());
        return new DeploymentOverrides(
                requireNonNullElse(spec.config(), MissingNode.getInstance()),
                DeploymentPatches.tryParse(requireNonNullElse(spec.patches(), ""))
                        .orElse(DeploymentPatches.NONE));
    }

    JsonNode csv() {
        return csv;
    }

    void csvIsNow(JsonNode written) {
        csv = written;
    }

    /** The release with all that has been noted. */
    Release release() {
        ReleaseSpec spec = direction == MoveDirection.ROLLBACK ? withRollback(stored.spec()) : stored.spec();
        return ReleaseStore.with(
                stored,
                (spec.revisions().contains(revision) ? spec : spec.withNewest(revision)).withObjects(objects.values()));
    }

    ObjectNode desired(PlannedObject planned) {
        ObjectNode object = StepObject.of(planned, namespace(), JsonTrees.uid(csv));
        ComponentLabel.add(object, planned.kind(), planned.kind() == StepKind.CSV ? object : csv, namespace());
        return object;
    }

    /** Notes that the bundle has an object. Until that is written, the entry proves nothing about any of its name. */
    void expect(ObjectId id, Ownership ownership, boolean derived) {
        ReleaseObject expected = new ReleaseObject(id, ownership, List.of(), "", derived, Fingerprints.NONE);
        objects.put(id, objects.getOrDefault(id, expected).withCsv(revision.csv()));
    }

    void note(ObjectId id, Ownership ownership, String uid, boolean derived, Fingerprints fingerprints) {
        List<String> csvs =
                Optional.ofNullable(objects.get(id)).map(ReleaseObject::csvs).orElse(List.of());
        objects.put(id, new ReleaseObject(id, ownership, csvs, uid, derived, fingerprints).withCsv(revision.csv()));
    }

    void save() {
        stored = store.save(stored, withSubscribersOverrides(release()));
    }

    private ReleaseSpec withSubscribersOverrides(Release release) {
        return store.subscriber(release)
                .map(subscriber -> subscriber.recordedIn(release.spec()))
                .orElse(release.spec());
    }

    /** Whatever was installed after the good revision is given up. */
    private ReleaseSpec withRollback(ReleaseSpec spec) {
        String retry =
                store.subscriber(stored).map(Subscribers.Subscriber::retry).orElse("");
        List<Revision> later = spec.revisions().stream()
                .takeWhile(other -> !other.csv().equals(revision.csv()))
                .toList();
        return spec.withRevisions(spec.revisions().stream()
                .map(other -> later.contains(other)
                        ? other.rolledBack(requireNonNullElse(other.failure(), failure), retry)
                        : other)
                .toList());
    }
}
