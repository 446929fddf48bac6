package io.olm4j.catalogoperator.installplan;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.api.installplan.Step;
import io.olm4j.api.release.Release;
import io.olm4j.api.release.ReleaseObject;
import io.olm4j.api.release.Revision;
import io.olm4j.catalog.BundleOrigin;
import io.olm4j.catalog.CatalogKey;
import io.olm4j.catalogoperator.bundle.BundleFetchQueue;
import io.olm4j.catalogoperator.config.Settings;
import io.olm4j.catalogoperator.installplan.steps.ExecutionOutcome;
import io.olm4j.catalogoperator.installplan.steps.PlanSteps;
import io.olm4j.catalogoperator.installplan.steps.PlannedObject;
import io.olm4j.catalogoperator.installplan.steps.StepKind;
import io.olm4j.catalogoperator.release.ObjectWatch;
import io.olm4j.catalogoperator.release.ReleaseStore;
import io.olm4j.catalogoperator.release.model.Revisions;
import io.olm4j.controller.ControllerRuntime;
import io.olm4j.controller.ResourceClient;
import io.olm4j.json.JsonTrees;
import io.olm4j.resolution.MoveDirection;
import jakarta.inject.Singleton;
import java.util.HashMap;
import java.util.List;

/** Writes single objects of an installed release again, from the bundle that was installed. */
@Singleton
final class ObjectRestorer {
    private static final ObjectInstaller.Listener QUIET = new ObjectInstaller.Listener() {};

    private final ResourceClient api;
    private final ReleaseStore store;
    private final ObjectWatch watch;
    private final BundleFetchQueue bundles;
    private final Settings settings;

    ObjectRestorer(
            ControllerRuntime cluster,
            ReleaseStore store,
            ObjectWatch watch,
            BundleFetchQueue bundles,
            Settings settings) {
        this.api = cluster.api();
        this.store = store;
        this.watch = watch;
        this.bundles = bundles;
        this.settings = settings;
    }

    /** Returns false if the bundle turns out not to have the object, which is then taken off the record. */
    boolean write(Release release, Revision revision, ReleaseObject object) {
        String namespace = release.getMetadata().getNamespace();
        ObjectNode csv = api.get(Kind.CSV, new Key(namespace, revision.csv()))
                .filter(found -> !JsonTrees.isBeingDeleted(found))
                .orElseThrow(() ->
                        new ExecutionHaltedException(ExecutionOutcome.Kind.WAITING, "its operator is being deleted"));
        List<PlannedObject> planned = find(release, revision, object, csv);
        if (planned.isEmpty()) {
            store.save(
                    release,
                    release.spec()
                            .withObjects(release.spec().objects().stream()
                                    .filter(other -> !other.equals(object))
                                    .toList()));
            return false;
        }
        ReleaseDraft draft = new ReleaseDraft(store, release, revision, csv, MoveDirection.FORWARD, "");
        ObjectInstaller installer = new ObjectInstaller(
                new ObjectRecreator(api, settings.globalNamespace()),
                api,
                store.scoped(release),
                store,
                watch,
                draft,
                new HashMap<>());
        for (int i = 0; i < planned.size(); i++) {
            installer.write(planned.get(i), i > 0, QUIET);
        }
        draft.save();
        return true;
    }

    /** A plan may hold manifests that the catalog no longer has, so it is asked first. Generated roles need neither. */
    private List<PlannedObject> find(Release release, Revision revision, ReleaseObject object, ObjectNode csv) {
        String namespace = release.getMetadata().getNamespace();
        StepManifests manifests = new StepManifests(namespace, api, bundles, settings);
        List<Step> steps = store.plan(release, revision)
                .map(plan -> plan.status().plan())
                .orElseGet(() -> object.derived()
                        ? PlanSteps.generated(csv, namespace, new CatalogKey("", ""))
                        : manifests.stepsOf(originOf(revision)));
        return steps.stream()
                .filter(step -> step.resolving().equals(revision.csv())
                        && step.resource()
                                .kind()
                                .equals(StepKind.stepNameFor(object.id().kind()))
                        && step.resource().name().equals(object.id().name()))
                .map(step -> new PlannedObject(step, manifests.of(step), object.id()))
                .toList();
    }

    private static BundleOrigin originOf(Revision revision) {
        if (revision.catalog().isEmpty()) {
            throw new ExecutionHaltedException(
                    ExecutionOutcome.Kind.REFUSED,
                    "no plan says which bundle it came from; delete the ClusterServiceVersion to install it again");
        }
        return Revisions.originOf(revision);
    }
}
