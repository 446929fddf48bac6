package io.olm4j.catalogoperator.installplan;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.api.installplan.InstallPlan;
import io.olm4j.api.installplan.StepStatus;
import io.olm4j.api.release.ObjectId;
import io.olm4j.api.release.Ownership;
import io.olm4j.api.release.Release;
import io.olm4j.catalogoperator.cache.Caches;
import io.olm4j.catalogoperator.config.Settings;
import io.olm4j.catalogoperator.installplan.steps.PlannedObject;
import io.olm4j.catalogoperator.installplan.steps.StepKind;
import io.olm4j.catalogoperator.installplan.steps.StepObject;
import io.olm4j.catalogoperator.release.ObjectWatch;
import io.olm4j.catalogoperator.release.ReleaseStore;
import io.olm4j.controller.ApiException;
import io.olm4j.controller.Cache;
import io.olm4j.controller.ControllerRuntime;
import io.olm4j.controller.ResourceClient;
import io.olm4j.csv.DeploymentOverrides;
import io.olm4j.json.JsonTrees;
import io.olm4j.release.InstalledCsv;
import io.olm4j.release.ObjectKinds;
import io.olm4j.release.ReleaseClaim;
import io.olm4j.release.ValueHashes;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The checks and writes of the objects that one pass over a plan has left, each under the record of its release. */
final class PlanWrites {
    private final InstallPlan plan;
    private final String account;
    private final Tools tools;
    private final Map<String, ReleaseDrafts.Subject> subjects = new LinkedHashMap<>();
    private final Map<String, ReleaseDraft> drafts = new LinkedHashMap<>();
    private final Map<ObjectId, Optional<ObjectNode>> seen = new HashMap<>();

    /** For each object that the plan is to create, the first of its bundles to have it. */
    private final Map<ObjectId, PlannedObject> creations = new HashMap<>();

    /** What all passes share. */
    record Tools(
            ControllerRuntime cluster,
            ResourceClient api,
            Cache<InstalledCsv> csvs,
            ReleaseStore store,
            ReleaseDrafts drafts,
            ObjectWatch watch,
            String globalNamespace) {
        static Tools of(
                ControllerRuntime cluster,
                Caches caches,
                ReleaseStore store,
                ReleaseDrafts drafts,
                ObjectWatch watch,
                Settings settings) {
            return new Tools(cluster, cluster.api(), caches.csvs(), store, drafts, watch, settings.globalNamespace());
        }

        Tools dryRun() {
            return new Tools(cluster, api.dryRun(), csvs, store, drafts, watch, globalNamespace);
        }
    }

    /** {@code account} is the OperatorGroup's, or empty. */
    PlanWrites(InstallPlan plan, String account, Tools tools, Collection<PlannedObject> objects) {
        this.plan = plan;
        this.account = account;
        this.tools = tools;
        for (PlannedObject object : objects) {
            subjects.computeIfAbsent(
                    object.csv(),
                    name -> new ReleaseDrafts.Subject(
                            plan,
                            name,
                            objects.stream()
                                    .filter(other -> other.kind() == StepKind.CSV
                                            && other.csv().equals(name))
                                    .<JsonNode>map(PlannedObject::manifest)
                                    .findFirst()
                                    .orElseGet(() -> liveCsv(name))));
        }
    }

    /** The releases and Deployments that must be locked, beside the objects themselves. */
    Stream<ObjectId> lockIds() {
        return subjects.values().stream()
                .flatMap(subject -> Stream.concat(
                        Stream.of(ReleaseStore.idOf(tools.drafts().releaseOf(subject))),
                        CsvNameCheck.deployments(subject.csv(), subject.namespace()).stream()));
    }

    /** Without the locks it writes nothing, and is good only for checks and dry runs. */
    void open(boolean locked) {
        subjects.forEach((name, subject) -> {
            Release release =
                    locked ? tools.drafts().recovered(subject) : tools.drafts().releaseOf(subject);
            if (tools.api().isDryRun()
                    && release.getMetadata().getUid() == null) { // An owner reference needs some uid.
                release.getMetadata().setUid(UUID.randomUUID().toString());
            }
            JsonNode live = liveCsv(name);
            JsonNode manifest = subject.csv() instanceof ObjectNode csv ? StepObject.withoutTraces(csv) : subject.csv();
            drafts.put(name, tools.drafts().open(release, subject, live.isMissingNode() ? manifest : live, account));
        });
    }

    void check(PlannedObject object, PlanObjections objections, Consumer<String> warn) {
        ReleaseDraft draft = draftOf(object);
        if (object.kind() == StepKind.CSV) {
            new CsvNameCheck(tools.api(), tools.store(), draft).check(object, objections);
        } else if (object.kind() == StepKind.CRD) {
            crdInstaller(draft).check(object, objections, warn);
            draft.expect(object.id(), Ownership.FOUND, false);
        } else if (!object.kind().keepsExisting() && installer(draft).check(object, objections)) {
            PlannedObject first = creations.computeIfAbsent(object.id(), _ -> object);
            if (!draftOf(first).equals(draft)
                    && !ObjectKinds.isAccount(object.id())
                    && !hashOf(first).equals(hashOf(object))) {
                objections
                        .clashes()
                        .add("%s and %s ship different objects as %s. Install them apart, or tell their authors."
                                .formatted(draftOf(first).operator(), draft.operator(), object.id()));
            }
        }
    }

    /** Before the first write, so that nothing exists without a record, and after the last, with what was learnt. */
    void save() {
        if (!tools.api().isDryRun()) {
            drafts.values().forEach(ReleaseDraft::save);
        }
    }

    ObjectNode desired(PlannedObject object) {
        return draftOf(object).desired(object);
    }

    DeploymentOverrides overrides(PlannedObject csv) {
        return draftOf(csv).overrides();
    }

    /** Whether the object is a CRD whose definition in the cluster stays. */
    boolean leavesCrd(PlannedObject object) {
        return object.kind() == StepKind.CRD && crdInstaller(draftOf(object)).keeps(object);
    }

    StepStatus write(PlannedObject object, boolean repeated, ObjectInstaller.Listener listener) {
        ReleaseDraft draft = draftOf(object);
        if (object.kind() == StepKind.CRD) {
            return crdInstaller(draft).write(object, listener::warned);
        }
        if (object.kind() == StepKind.CSV) {
            new ReplacementChain(tools.api(), tools.csvs(), draft.namespace())
                    .makeRoomFor(object.id().name(), JsonTrees.text(object.manifest(), "/spec/replaces"));
        }
        if (object.kind().keepsExisting()) {
            return installer(draft).createIfAbsent(object, listener::warned);
        }
        // What two bundles of the plan share, the second must find in the record of the first.
        if (drafts.values().stream()
                .anyMatch(other -> !other.equals(draft)
                        && ReleaseClaim.of(other.release(), object.id()).isPresent())) {
            save();
        }
        try {
            return installer(draft).write(object, repeated, listener);
        } catch (ApiException e) {
            if (!e.isConflict()) {
                throw e;
            }
            // It has changed since the checks, most often by losing the last version as an owner, so it is judged anew.
            seen.remove(object.id());
            return installer(draft).write(object, repeated, listener);
        }
    }

    private String hashOf(PlannedObject object) {
        return ValueHashes.ofManifest(desired(object));
    }

    private ReleaseDraft draftOf(PlannedObject object) {
        return requireNonNull(drafts.get(object.csv()));
    }

    private CrdInstaller crdInstaller(ReleaseDraft draft) {
        return new CrdInstaller(tools.api(), tools.store(), draft, !account.isEmpty());
    }

    private ObjectInstaller installer(ReleaseDraft draft) {
        ResourceClient own = tools.api();
        ResourceClient scoped = account.isEmpty() ? own : own.asServiceAccount(new Key(draft.namespace(), account));
        return new ObjectInstaller(
                new ObjectRecreator(own, tools.globalNamespace()),
                own,
                scoped,
                tools.store(),
                tools.watch(),
                draft,
                seen);
    }

    private JsonNode liveCsv(String name) {
        Key key = new Key(plan.getMetadata().getNamespace(), name);
        return name.isEmpty()
                ? MissingNode.getInstance()
                : seen.computeIfAbsent(
                                ObjectId.of(Kind.CSV, key), _ -> tools.api().get(Kind.CSV, key))
                        .<JsonNode>map(csv -> csv)
                        .orElse(MissingNode.getInstance());
    }
}
