package io.olm4j.catalogoperator.installplan;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.api.installplan.InstallPlan;
import io.olm4j.api.release.ObjectId;
import io.olm4j.catalogoperator.installplan.checks.ClusterFit;
import io.olm4j.catalogoperator.installplan.checks.InstallScope;
import io.olm4j.catalogoperator.installplan.steps.PlannedObject;
import io.olm4j.catalogoperator.installplan.steps.StepKind;
import io.olm4j.controller.ApiException;
import io.olm4j.json.JsonTrees;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds out, before a plan's first write, what would keep its operators from being installed. It stores nothing. */
final class Preflight {
    private static final int MOST_FAULTS = 5;

    private final InstallPlan plan;
    private final String namespace;
    private final InstallScope scope;
    private final PlanWrites.Tools tools;
    private final List<PlannedObject> objects;
    private final Map<String, Set<String>> faults = new LinkedHashMap<>();
    private final Set<ObjectId> recreated = new LinkedHashSet<>();

    /** {@code objects} are in the order of writing. */
    Preflight(InstallPlan plan, InstallScope scope, PlanWrites.Tools tools, List<PlannedObject> objects) {
        this.plan = plan;
        this.namespace = plan.getMetadata().getNamespace();
        this.scope = scope;
        this.tools = tools;
        this.objects = objects;
    }

    /** A sentence for each operator that has faults, by the name of its ClusterServiceVersion. */
    Map<String, String> faults() {
        Map<String, String> sentences = new LinkedHashMap<>();
        faults.forEach((csv, causes) -> sentences.put(
                csv,
                csv + " cannot be installed: "
                        + causes.stream().limit(MOST_FAULTS).collect(Collectors.joining("; "))
                        + (causes.size() > MOST_FAULTS ? "; and " + (causes.size() - MOST_FAULTS) + " more." : ".")));
        return sentences;
    }

    /** What the rehearsal has found cannot be updated in place. */
    Set<ObjectId> recreated() {
        return recreated;
    }

    boolean isUpgrade() {
        return csvs().anyMatch(csv -> tools.csvs()
                .get(namespace, JsonTrees.text(csv.manifest(), "/spec/replaces"))
                .isPresent());
    }

    void add(String csv, String cause) {
        faults.computeIfAbsent(csv, _ -> new LinkedHashSet<>()).add(cause);
    }

    void checkFit() {
        ApiDiscovery discovery = new ApiDiscovery(tools.api());
        List<ObjectNode> manifests =
                objects.stream().map(PlannedObject::manifest).toList();
        csvs().forEach(csv -> new ClusterFit(csv.manifest(), namespace, scope, manifests, discovery)
                .misfits()
                .forEach(cause -> add(csv.csv(), cause)));
        if (!scope.account().isEmpty() && !scope.policies().haveAllowList()) {
            objects.stream().filter(object -> object.kind() == StepKind.CRD).forEach(this::checkMayCreate);
        }
    }

    /** A CRD is the whole cluster's, and is written with the catalog-operator's rights. */
    private void checkMayCreate(PlannedObject crd) {
        if (tools.api().get(Kind.CRD, crd.id().key()).isEmpty()
                && !tools.api()
                        .asServiceAccount(new Key(namespace, scope.account()))
                        .may("create", Kind.CRD, Key.clusterScoped(""))) {
            add(
                    crd.csv(),
                    "ServiceAccount %s may not create the %s; grant it that, allow the package in an InstallPolicy, or create the CRD first"
                            .formatted(scope.account(), crd.id()));
        }
    }

    /** Makes every write as a dry run, the olm-operator's included. */
    void rehearse(Predicate<PlannedObject> wanted) {
        PlanWrites writes = new PlanWrites(plan, scope.account(), tools.dryRun(), objects);
        writes.open(false);
        Set<List<Object>> written = new HashSet<>();
        for (PlannedObject object : objects.stream().filter(wanted).toList()) {
            boolean repeated = !written.add(List.of(object.csv(), object.id()));
            attempt(
                    object.csv(),
                    object.id(),
                    () -> writes.write(object, repeated, new ObjectInstaller.Listener() {
                        @Override
                        public void recreated(ObjectId id) {
                            recreated.add(id);
                        }
                    }));
        }
        csvs().forEach(csv -> new OperatorRehearsal(this, tools.cluster(), namespace, scope.account())
                .run(csv.csv(), writes.desired(csv), writes.overrides(csv)));
    }

    /** What is not found is something that an earlier dry run would have made. */
    void attempt(String csv, Object subject, Runnable dryRun) {
        try {
            dryRun.run();
        } catch (ExecutionHaltedException _) {
            // Whose an object is, the plan's own check tells better.
            return;
        } catch (ApiException e) {
            if (e.isPassing() && !e.isConflict()) {
                throw e;
            }
            if (!e.isNotFound() && !e.isConflict()) {
                add(csv, subject + " is refused: " + e.getMessage());
            }
        }
    }

    private Stream<PlannedObject> csvs() {
        return objects.stream().filter(object -> object.kind() == StepKind.CSV);
    }
}
