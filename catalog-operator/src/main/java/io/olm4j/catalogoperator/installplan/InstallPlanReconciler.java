package io.olm4j.catalogoperator.installplan;

import static io.olm4j.json.JsonTrees.object;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.ObjectReference;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.api.installplan.InstallPlan;
import io.olm4j.api.installplan.InstallPlanPhase;
import io.olm4j.api.installplan.InstallPlanSpec;
import io.olm4j.api.installplan.InstallPlanStatus;
import io.olm4j.api.operatorcondition.OperatorCondition;
import io.olm4j.api.operatorgroup.OperatorGroup;
import io.olm4j.catalogoperator.bundle.BundleFetchQueue;
import io.olm4j.catalogoperator.cache.Caches;
import io.olm4j.catalogoperator.cache.ObjectReferences;
import io.olm4j.catalogoperator.cache.Subscribers;
import io.olm4j.catalogoperator.config.Settings;
import io.olm4j.catalogoperator.installplan.checks.DataLoss;
import io.olm4j.catalogoperator.installplan.checks.InstallScope;
import io.olm4j.catalogoperator.installplan.checks.OperatorGroupCheck;
import io.olm4j.catalogoperator.installplan.steps.ExecutionOutcome;
import io.olm4j.catalogoperator.installplan.steps.PlanProgress;
import io.olm4j.catalogoperator.release.ObjectLocks;
import io.olm4j.catalogoperator.release.ObjectWatch;
import io.olm4j.catalogoperator.release.ReleaseStore;
import io.olm4j.controller.Cache;
import io.olm4j.controller.CacheReconciler;
import io.olm4j.controller.ControllerRuntime;
import io.olm4j.controller.Events;
import io.olm4j.controller.ReconcileTriggers;
import io.olm4j.controller.Requeue;
import io.olm4j.csv.UpgradeableRule;
import io.olm4j.json.JsonTrees;
import io.olm4j.naming.Annotations;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;

/** Carries out approved plans. A pass records its steps at its end; one that is cut short is simply repeated. */
@Singleton
@ControllerConfiguration(name = "installplan")
final class InstallPlanReconciler extends CacheReconciler<InstallPlan> {
    private final ControllerRuntime cluster;
    private final Caches caches;
    private final BundleFetchQueue bundles;
    private final CrdWatch crds;
    private final ObjectLocks locks;
    private final PlanWrites.Tools tools;
    private final Subscribers subscribers;
    private final Settings settings;
    private final Events events;
    private final Clock clock;
    private final Counter warnings;

    /** Why an operator must not be upgraded, under the key of its ClusterServiceVersion. */
    private final Cache<String> objections;

    InstallPlanReconciler(
            ControllerRuntime cluster,
            Caches caches,
            BundleFetchQueue bundles,
            CrdWatch crds,
            ObjectLocks locks,
            ReleaseStore store,
            ReleaseDrafts drafts,
            ObjectWatch watch,
            Subscribers subscribers,
            Settings settings,
            Events events,
            Clock clock,
            MeterRegistry meters) {
        super(cluster, InstallPlan::new, settings.resync());
        this.cluster = cluster;
        this.caches = caches;
        this.bundles = bundles;
        this.crds = crds;
        this.locks = locks;
        this.tools = PlanWrites.Tools.of(cluster, caches, store, drafts, watch, settings);
        this.subscribers = subscribers;
        this.settings = settings;
        this.events = events;
        this.clock = clock;
        warnings = meters.counter("installplan_warnings_total");
        objections = cluster.watch(Kind.OPERATOR_CONDITION)
                .as(condition -> UpgradeableRule.blockage(cluster.read(condition, OperatorCondition.class))
                        .orElse(null));
    }

    @Override
    protected void watch(ReconcileTriggers<InstallPlan> triggers) {
        triggers.on(caches.installPlans());
        triggers.on(caches.operatorGroups(), (key, _) -> unfinishedIn(key.namespace()));
        triggers.on(objections, (key, _) -> unfinishedIn(key.namespace()));
        triggers.on(
                subscribers.cache(),
                (key, subscriber) ->
                        unfinished(caches.installPlans().get(key.namespace(), subscriber.plan()).stream()));
        caches.policies().onChange(namespace -> unfinishedIn(namespace).forEach(triggers::fire));
        bundles.onChange(namespace -> unfinishedIn(namespace).forEach(triggers::fire));
    }

    private List<Key> unfinishedIn(String namespace) {
        return unfinished(caches.installPlans().inNamespace(namespace).stream());
    }

    private static List<Key> unfinished(Stream<InstallPlan> plans) {
        return plans.filter(plan -> plan.status().phase() != InstallPlanPhase.COMPLETE)
                .map(ObjectReferences::keyOf)
                .toList();
    }

    @Override
    protected Requeue reconcile(Key key) {
        InstallPlan plan = caches.installPlans().get(key).orElse(null);
        if (plan == null || plan.isMarkedForDeletion() || !hasWork(key, plan)) {
            return Requeue.NEVER;
        }
        PlanProgress progress = new PlanProgress(plan.status(), clock.instant(), settings.planRetryTimeout());
        if (PlanProgress.awaitsApproval(plan)) {
            return offerForApproval(key, plan, progress);
        }
        List<OperatorGroup> groups = caches.operatorGroups().inNamespace(key.namespace());
        Optional<String> objection = OperatorGroupCheck.objection(groups);
        if (objection.isPresent()) {
            ExecutionOutcome blocked = new ExecutionOutcome(ExecutionOutcome.Kind.BLOCKED, objection.get());
            write(
                    key,
                    plan,
                    progress.after(blocked, plan.status().plan(), plan.status().attenuatedServiceAccountRef()));
            return Requeue.RESYNC;
        }
        Optional<String> account = OperatorGroupCheck.account(groups.getFirst());
        InstallPlanExecution pass = pass(plan);
        if (subscribers.want(key)) {
            pass.startOverWhereCsvIsGone();
        }
        AtomicReference<InstallPlan> current = new AtomicReference<>(plan);
        ExecutionOutcome outcome = pass.run(
                InstallScope.of(groups.getFirst(), caches.policies().of(key.namespace())),
                csv -> objections.get(key.namespace(), csv),
                locks,
                crds,
                () -> current.set(write(key, plan, progress.released())));
        if (outcome.kind() == ExecutionOutcome.Kind.NEEDS_APPROVAL) {
            announce(key, plan, pass.losses(), false);
        }
        ObjectReference actedAs =
                account.isPresent() ? groups.getFirst().status().serviceAccountRef() : null;
        write(key, requireNonNull(current.get()), progress.after(outcome, pass.steps(), actedAs));
        return progress.pause(outcome).map(Requeue::after).orElse(Requeue.NEVER);
    }

    /** Says what the plan would lose, so that its approval covers that. An automatic one goes on once it loses nothing. */
    private Requeue offerForApproval(Key key, InstallPlan plan, PlanProgress progress) {
        InstallPlanExecution pass = pass(plan);
        boolean reviewed = plan.status().phase() != null && pass.review();
        ExecutionOutcome held =
                new ExecutionOutcome(ExecutionOutcome.Kind.NEEDS_APPROVAL, DataLoss.message(plan, pass.losses()));
        if (reviewed && !pass.losses().isEmpty()) {
            announce(key, plan, pass.losses(), false);
            write(
                    key,
                    plan,
                    progress.after(held, plan.status().plan(), plan.status().attenuatedServiceAccountRef()));
        } else if (!DataLoss.isAnnounced(plan)) {
            write(key, plan, progress.awaitingApproval());
            return Requeue.NEVER;
        } else if (reviewed) {
            announce(
                    key,
                    plan,
                    List.of(),
                    InstallPlanSpec.AUTOMATIC.equals(plan.spec().approval()));
        }
        return Requeue.after(progress.pause(held).orElseThrow());
    }

    /** Only to the version that was checked, or an approval given meanwhile would count for what it has not seen. */
    private void announce(Key key, InstallPlan plan, List<DataLoss> losses, boolean approved) {
        if (losses.isEmpty() || plan.spec().approved() != approved || !DataLoss.areAnnounced(plan, losses)) {
            ObjectNode patch = object(
                    "metadata",
                    object("resourceVersion", plan.getMetadata().getResourceVersion()),
                    "spec",
                    object("approved", approved));
            JsonTrees.annotations(patch)
                    .put(Annotations.DROPS, losses.isEmpty() ? null : DataLoss.announcement(losses));
            cluster.api().patch(Kind.INSTALL_PLAN, key, patch);
        }
    }

    /** A failed plan is tried again for as long as a Subscription waits for it, and never once another has overtaken it. */
    private boolean hasWork(Key key, InstallPlan plan) {
        InstallPlanStatus status = plan.status();
        if (status.phase() == InstallPlanPhase.FAILED) {
            return (plan.spec().approved() || DataLoss.isAnnounced(plan)) && subscribers.want(key);
        }
        return status.phase() != InstallPlanPhase.COMPLETE
                && !(status.plan().isEmpty() && status.bundleLookups().isEmpty());
    }

    private InstallPlanExecution pass(InstallPlan plan) {
        StepManifests manifests =
                new StepManifests(plan.getMetadata().getNamespace(), cluster.api(), bundles, settings);
        return new InstallPlanExecution(
                plan, manifests, tools, new PlanWarnings(events, warnings, plan), clock.instant());
    }

    private InstallPlan write(Key key, InstallPlan plan, InstallPlanStatus status) {
        if (status.equals(plan.status())) {
            return plan;
        }
        // A new owner or label on the plan is no reason to lose what the pass has done.
        InstallPlan latest = caches.installPlans()
                .get(key)
                .filter(now ->
                        now.getMetadata().getUid().equals(plan.getMetadata().getUid())
                                && now.status().equals(plan.status()))
                .orElse(plan);
        String version = latest.getMetadata().getResourceVersion();
        return cluster.read(
                cluster.api().replaceStatus(Kind.INSTALL_PLAN, key, version, cluster.tree(status)), InstallPlan.class);
    }
}
