package io.olm4j.catalogoperator.installplan;

import io.fabric8.kubernetes.api.model.ObjectReference;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.olm4j.api.installplan.InstallPlan;
import io.olm4j.api.installplan.InstallPlanPhase;
import io.olm4j.api.installplan.InstallPlanStatus;
import io.olm4j.api.operatorgroup.OperatorGroup;
import io.olm4j.catalogoperator.bundle.BundleFetchQueue;
import io.olm4j.catalogoperator.cache.Caches;
import io.olm4j.catalogoperator.cache.References;
import io.olm4j.catalogoperator.config.Settings;
import io.olm4j.catalogoperator.installplan.checks.GroupCheck;
import io.olm4j.catalogoperator.installplan.checks.Upgradeable;
import io.olm4j.catalogoperator.installplan.steps.Outcome;
import io.olm4j.catalogoperator.installplan.steps.PlanProgress;
import io.olm4j.controller.Cache;
import io.olm4j.controller.CacheReconciler;
import io.olm4j.controller.ControllerRuntime;
import io.olm4j.controller.Events;
import io.olm4j.controller.Key;
import io.olm4j.controller.Kind;
import io.olm4j.controller.Requeue;
import io.olm4j.controller.ResourceClient;
import io.olm4j.controller.Triggers;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Carries out approved plans. A pass records its steps at its end; one that is cut short is simply repeated. */
@Singleton
@ControllerConfiguration(name = "installplan")
final class InstallPlanReconciler extends CacheReconciler<InstallPlan> {
    private final ControllerRuntime cluster;
    private final Caches caches;
    private final BundleFetchQueue bundles;
    private final Crds crds;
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
            Crds crds,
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
        this.subscribers = subscribers;
        this.settings = settings;
        this.events = events;
        this.clock = clock;
        warnings = meters.counter("installplan_warnings_total");
        objections = cluster.watch(Kind.OPERATOR_CONDITION)
                .as(condition -> Upgradeable.objection(condition).orElse(null));
    }

    @Override
    protected void watch(Triggers<InstallPlan> triggers) {
        triggers.on(caches.installPlans());
        triggers.on(caches.operatorGroups(), (key, _) -> unfinishedIn(key.namespace()));
        triggers.on(objections, (key, _) -> unfinishedIn(key.namespace()));
        triggers.on(
                subscribers.cache(),
                (key, subscriber) ->
                        unfinished(caches.installPlans().get(key.namespace(), subscriber.plan()).stream()));
        bundles.onChange(namespace -> unfinishedIn(namespace).forEach(triggers::fire));
    }

    private List<Key> unfinishedIn(String namespace) {
        return unfinished(caches.installPlans().inNamespace(namespace).stream());
    }

    private static List<Key> unfinished(Stream<InstallPlan> plans) {
        return plans.filter(plan -> plan.status().phase() != InstallPlanPhase.COMPLETE)
                .map(References::keyOf)
                .toList();
    }

    @Override
    protected Requeue reconcile(Key key) {
        InstallPlan plan = caches.installPlans().get(key).orElse(null);
        if (plan == null || plan.isMarkedForDeletion() || !hasWork(key, plan)) {
            return Requeue.NEVER;
        }
        PlanProgress progress = new PlanProgress(plan.status(), clock.instant(), settings.planRetryTimeout());
        if (PlanProgress.awaitsApproval(plan.spec(), plan.status())) {
            write(key, plan, progress.awaitingApproval());
            return Requeue.NEVER;
        }
        List<OperatorGroup> groups = caches.operatorGroups().inNamespace(key.namespace());
        Optional<String> objection = GroupCheck.objection(groups);
        if (objection.isPresent()) {
            Outcome blocked = new Outcome(Outcome.Kind.BLOCKED, objection.get());
            write(
                    key,
                    plan,
                    progress.after(blocked, plan.status().plan(), plan.status().attenuatedServiceAccountRef()));
            return Requeue.RESYNC;
        }
        Optional<String> account = GroupCheck.account(groups.getFirst());
        InstallPlanExecution pass = pass(key.namespace(), plan, account);
        if (subscribers.want(key)) {
            pass.startOverWhereCsvIsGone();
        }
        Optional<Outcome> obstacle = pass.checkAll(plan.status().bundleLookups());
        InstallPlan current = obstacle.isPresent() ? plan : write(key, plan, progress.released());
        Outcome outcome = obstacle.orElseGet(pass::writeAll);
        ObjectReference actedAs =
                account.isPresent() ? groups.getFirst().status().serviceAccountRef() : null;
        write(key, current, progress.after(outcome, pass.steps(), actedAs));
        return progress.pause(outcome).map(Requeue::after).orElse(Requeue.NEVER);
    }

    /** A failed plan is tried again for as long as a Subscription waits for it, and never once another has overtaken it. */
    private boolean hasWork(Key key, InstallPlan plan) {
        InstallPlanStatus status = plan.status();
        if (status.phase() == InstallPlanPhase.FAILED) {
            return plan.spec().approved() && subscribers.want(key);
        }
        return status.phase() != InstallPlanPhase.COMPLETE
                && !(status.plan().isEmpty() && status.bundleLookups().isEmpty());
    }

    private InstallPlanExecution pass(String namespace, InstallPlan plan, Optional<String> account) {
        ResourceClient own = cluster.api();
        ResourceClient scoped = account.map(name -> own.asServiceAccount(new Key(namespace, name)))
                .orElse(own);
        return new InstallPlanExecution(
                plan.status().plan(),
                new StepManifests(namespace, own, bundles, settings),
                new StepWriter(namespace, own, scoped, crds),
                crds,
                csv -> objections.get(namespace, csv),
                new PlanWarnings(events, warnings, plan));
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
