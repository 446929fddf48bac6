package io.olm4j.catalogoperator.installplan;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.api.installplan.InstallPlan;
import io.olm4j.api.installplan.Step;
import io.olm4j.api.release.ObjectId;
import io.olm4j.api.release.ReleaseObject;
import io.olm4j.catalogoperator.bundle.BundleFetchQueue;
import io.olm4j.catalogoperator.bundle.model.UnpackedBundle;
import io.olm4j.catalogoperator.cache.Caches;
import io.olm4j.catalogoperator.config.Settings;
import io.olm4j.catalogoperator.installplan.checks.InstallScope;
import io.olm4j.catalogoperator.installplan.steps.PlannedObject;
import io.olm4j.catalogoperator.installplan.steps.StepKind;
import io.olm4j.catalogoperator.release.ObjectWatch;
import io.olm4j.catalogoperator.release.ReleaseStore;
import io.olm4j.controller.ControllerRuntime;
import io.olm4j.json.JsonTrees;
import io.olm4j.policy.Policies;
import io.olm4j.release.ObjectKinds;
import io.olm4j.release.Pruning;
import io.olm4j.summary.PlanSummary;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** Looks at a plan that has not been written yet, given its bundles. It stores nothing. */
@Singleton
public final class PlanReview {
    private final PlanWrites.Tools tools;
    private final BundleFetchQueue queue;
    private final Settings settings;

    PlanReview(
            ControllerRuntime cluster,
            Caches caches,
            ReleaseStore store,
            ReleaseDrafts drafts,
            ObjectWatch watch,
            BundleFetchQueue queue,
            Settings settings) {
        this.tools = PlanWrites.Tools.of(cluster, caches, store, drafts, watch, settings);
        this.queue = queue;
        this.settings = settings;
    }

    /** Why the namespace cannot run an operator of the plan, by the name of its ClusterServiceVersion. */
    public Map<String, String> misfits(InstallPlan plan, List<UnpackedBundle> bundles, InstallScope scope) {
        Map<Step, String> unserved = new LinkedHashMap<>();
        Preflight preflight = new Preflight(plan, scope, tools, load(plan, bundles, unserved::put));
        unserved.forEach((step, cause) -> preflight.add(step.resolving(), cause));
        preflight.checkFit();
        if (!scope.account().isEmpty()) {
            preflight.rehearse(object -> object.kind() != StepKind.CRD);
        }
        return preflight.faults();
    }

    /** What the plan would change, for whoever approves it. */
    public PlanSummary summary(InstallPlan plan, List<UnpackedBundle> bundles) {
        String namespace = plan.getMetadata().getNamespace();
        List<PlannedObject> objects = load(plan, bundles, (_, _) -> {});
        Preflight preflight = new Preflight(plan, new InstallScope(List.of(), "", Policies.NONE), tools, objects);
        if (preflight.isUpgrade()) {
            preflight.rehearse(object -> object.kind() != StepKind.CRD && !ObjectKinds.isGenerated(object.manifest()));
        }
        PlanWrites writes = new PlanWrites(plan, "", tools, objects);
        writes.open(false);
        PlanSummary summary = new PlanSummary(namespace, tools.api()::get);
        for (PlannedObject csv :
                objects.stream().filter(object -> object.kind() == StepKind.CSV).toList()) {
            List<PlannedObject> own = objects.stream()
                    .filter(object -> object.csv().equals(csv.csv()))
                    .toList();
            List<ObjectId> ids = Stream.concat(
                            own.stream().map(PlannedObject::id),
                            CsvNameCheck.deployments(csv.manifest(), namespace).stream())
                    .toList();
            String replaces = JsonTrees.text(csv.manifest(), "/spec/replaces");
            summary.add(new PlanSummary.Bundle(
                    csv.csv(),
                    replaces,
                    own.stream()
                            .filter(object -> !ObjectKinds.isGenerated(object.manifest()) && !writes.leavesCrd(object))
                            .map(PlannedObject::manifest)
                            .toList(),
                    ids.stream()
                            .filter(preflight.recreated()::contains)
                            .distinct()
                            .toList(),
                    tools.store().ofCsv(new Key(namespace, replaces)).stream()
                            .flatMap(release -> release.spec().objects().stream())
                            .filter(object ->
                                    Pruning.concerns(object) || object.id().hasType(Kind.DEPLOYMENT))
                            .map(ReleaseObject::id)
                            .filter(id -> !ids.contains(id))
                            .toList()));
        }
        return summary;
    }

    /** Leaves out the steps whose kind the cluster does not take, and tells of each. */
    private List<PlannedObject> load(
            InstallPlan plan, List<UnpackedBundle> bundles, BiConsumer<Step, String> unserved) {
        String namespace = plan.getMetadata().getNamespace();
        StepManifests manifests = new StepManifests(namespace, tools.api(), queue, settings).having(bundles);
        List<Step> steps = plan.status().plan();
        List<ObjectNode> loaded = steps.stream().map(manifests::of).toList();
        StepTargets targets = new StepTargets(namespace, tools.api());
        List<PlannedObject> objects = new ArrayList<>();
        for (int i = 0; i < steps.size(); i++) {
            try {
                objects.add(targets.locate(steps.get(i), loaded.get(i), loaded));
            } catch (ExecutionHaltedException halt) {
                unserved.accept(steps.get(i), halt.outcome().message());
            }
        }
        return objects;
    }
}
