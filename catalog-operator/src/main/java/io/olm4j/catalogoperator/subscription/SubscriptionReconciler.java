package io.olm4j.catalogoperator.subscription;

import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.olm4j.api.Key;
import io.olm4j.api.installplan.InstallPlan;
import io.olm4j.api.operatorgroup.OperatorGroup;
import io.olm4j.api.subscription.Subscription;
import io.olm4j.api.subscription.SubscriptionStatus;
import io.olm4j.catalogoperator.bundle.BundleFetchQueue;
import io.olm4j.catalogoperator.catalog.ReleaseSightings;
import io.olm4j.catalogoperator.config.Settings;
import io.olm4j.catalogoperator.installplan.steps.InstallPlans;
import io.olm4j.catalogoperator.subscription.planning.ApprovalScope;
import io.olm4j.catalogoperator.subscription.planning.InstallPlanner;
import io.olm4j.catalogoperator.subscription.planning.NamespaceDecision;
import io.olm4j.catalogoperator.subscription.planning.NamespaceResolution;
import io.olm4j.catalogoperator.subscription.planning.NamespaceSnapshot;
import io.olm4j.catalogoperator.subscription.planning.NewPlan;
import io.olm4j.catalogoperator.subscription.planning.PlanningOutcome;
import io.olm4j.catalogoperator.subscription.planning.PolicyVeto;
import io.olm4j.catalogoperator.subscription.planning.SubscriptionPosition;
import io.olm4j.catalogoperator.subscription.planning.VisibleCatalog;
import io.olm4j.catalogoperator.subscription.status.InterimStatus;
import io.olm4j.catalogoperator.subscription.status.SubscriptionStatusBuilder;
import io.olm4j.controller.ApiException;
import io.olm4j.controller.CacheReconciler;
import io.olm4j.controller.ControllerRuntime;
import io.olm4j.controller.ReconcileTriggers;
import io.olm4j.controller.Requeue;
import io.olm4j.resolution.Bundle;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** Resolves a namespace's Subscriptions, plans what must change, and reports on each. */
@Singleton
@ControllerConfiguration(name = "subscription")
final class SubscriptionReconciler extends CacheReconciler<Subscription> {

    /** A timer stands still while its machine is suspended, and the wall clock does not. */
    private static final Duration LONGEST_SLEEP = Duration.ofMinutes(5);

    private final NamespaceObserver observer;
    private final BundleFetchQueue bundles;
    private final BundleScreening screening;
    private final ReleaseSightings sightings;
    private final SubscriptionWriter writer;
    private final SubscriptionMetrics metrics;
    private final Clock clock;
    private final RestorationGrace grace;
    private final InterimStatus interim;

    SubscriptionReconciler(
            ControllerRuntime cluster,
            Settings settings,
            NamespaceObserver observer,
            BundleFetchQueue bundles,
            BundleScreening screening,
            ReleaseSightings sightings,
            SubscriptionWriter writer,
            SubscriptionMetrics metrics,
            Clock clock,
            @ConfigProperty(name = "olm4j.progress-spacing") Duration progressSpacing) {
        super(cluster, Subscription::new, settings.resync());
        this.observer = observer;
        this.bundles = bundles;
        this.screening = screening;
        this.sightings = sightings;
        this.writer = writer;
        this.metrics = metrics;
        this.clock = clock;
        this.grace = new RestorationGrace(clock);
        this.interim = new InterimStatus(progressSpacing);
    }

    @Override
    protected void watch(ReconcileTriggers<Subscription> triggers) {
        observer.watch(triggers);
        bundles.onChange(namespace -> triggers.fire(NamespaceObserver.keyOf(namespace)));
    }

    @Override
    protected Requeue reconcile(Key key) {
        String namespace = key.name();
        NamespaceSnapshot snapshot = observer.snapshot(namespace);
        List<OperatorGroup> inherited = ApprovalScope.toPreserve(snapshot);
        if (!inherited.isEmpty()) {
            inherited.forEach(writer::keepNamespaceApproval);
            return Requeue.after(Duration.ZERO);
        }
        PolicyVeto veto = new PolicyVeto(snapshot.policies(), bundle -> firstSeen(snapshot, bundle), clock.instant());
        BundleScreening.Result screened = screening.resolve(
                snapshot, misfits -> metrics.timeResolution(() -> NamespaceResolution.of(snapshot, misfits, veto)));
        NamespaceResolution agenda = screened.agenda();
        NamespaceDecision wanted = InstallPlanner.decide(agenda, screened.bundles());

        NamespaceDecision decision = grace.withoutHastyRestorations(wanted);

        Refusals refusals = new Refusals();
        decision.superseded().forEach(writer::withdraw);
        NamespaceDecision done = new NamespaceDecision(
                agenda,
                decision.items().stream()
                        .map(item -> plan(snapshot, item, refusals))
                        .toList());
        metrics.retain(namespace, snapshot.subscriptions());
        List<Duration> pauses = new ArrayList<>();
        veto.nextChange()
                .map(wait -> Collections.min(List.of(wait, LONGEST_SLEEP)))
                .ifPresent(pauses::add);
        for (SubscriptionPosition standing : agenda.standings()) {
            standing.planToAdopt()
                    .ifPresent(plan -> refusals.tolerate(() -> writer.adopt(plan, standing.subscription())));
            report(snapshot, done, standing, refusals).ifPresent(pauses::add);
        }
        decision.expired().forEach(plan -> refusals.tolerate(() -> writer.delete(plan)));
        refusals.throwFirst();
        if (decision.items().size() < wanted.items().size()) {
            pauses.add(RestorationGrace.PERIOD);
        }
        if (screened.foundMisfits()
                || snapshot.catalogs().stream().anyMatch(VisibleCatalog::refused)
                || snapshot.plans().stream().anyMatch(InstallPlans::cannotStart)) {
            pauses.add(BundleScreening.RECHECK);
        }
        if (!pauses.isEmpty()) {
            return Requeue.after(Collections.min(pauses));
        }
        return snapshot.subscriptions().isEmpty() ? Requeue.NEVER : Requeue.RESYNC;
    }

    private Optional<Instant> firstSeen(NamespaceSnapshot snapshot, Bundle.Offered bundle) {
        return snapshot.catalog(bundle.catalog())
                .map(catalog -> catalog.view().index())
                .flatMap(
                        index -> sightings.of(bundle.catalog(), index.content()).of(bundle.entry()));
    }

    /** Returns how long the write was put off, if it was. */
    private Optional<Duration> report(
            NamespaceSnapshot snapshot, NamespaceDecision done, SubscriptionPosition standing, Refusals refusals) {
        Subscription subscription = standing.subscription();
        SubscriptionStatus status = SubscriptionStatusBuilder.of(done, standing, clock.instant());
        Optional<Duration> pause = interim.pause(subscription.status(), status, clock.instant());
        if (pause.isEmpty()) {
            refusals.tolerate(() -> writer.report(observer.relabelled(subscription), status));
        }
        metrics.reconciled(subscription, status, snapshot.offersNewer(subscription, standing.installed()));
        return pause;
    }

    private NamespaceDecision.Item plan(NamespaceSnapshot snapshot, NamespaceDecision.Item item, Refusals refusals) {
        try {
            return new NamespaceDecision.Item(
                    item.proposal(),
                    switch (item.course()) {
                        case PlanningOutcome.Draft draft ->
                            new PlanningOutcome.Planned(writer.create(new NewPlan(snapshot, draft)));
                        case PlanningOutcome.Unfinished(PlanningOutcome.Draft draft, InstallPlan blank) ->
                            new PlanningOutcome.Planned(writer.fill(blank, new NewPlan(snapshot, draft)));
                        case PlanningOutcome.Planned _, PlanningOutcome.Unpacking _, PlanningOutcome.Blocked _ ->
                            item.course();
                    });
        } catch (ApiException e) {
            if (e.isConflict()) {
                throw e;
            }
            refusals.add(e);
            // The server's answer names the plan that it would have made, which differs with each attempt.
            String cause = String.valueOf(e.getMessage()).replaceAll("\"install-\\w{5}\" ", "");
            return new NamespaceDecision.Item(
                    item.proposal(),
                    new PlanningOutcome.Blocked("EnsureInstallPlanFailed", "Cannot write the InstallPlan: " + cause));
        }
    }

    /** Lets the other Subscriptions go on when the API server refuses a write for one. */
    private static final class Refusals {
        private final List<ApiException> all = new ArrayList<>();

        void add(ApiException refusal) {
            all.add(refusal);
        }

        void tolerate(Runnable write) {
            try {
                write.run();
            } catch (ApiException e) {
                add(e);
            }
        }

        void throwFirst() {
            if (!all.isEmpty()) {
                throw all.getFirst();
            }
        }
    }
}
