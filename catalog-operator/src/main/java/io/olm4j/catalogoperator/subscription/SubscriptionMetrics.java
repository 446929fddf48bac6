package io.olm4j.catalogoperator.subscription;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.Timer;
import io.olm4j.api.Condition;
import io.olm4j.api.installplan.InstallPlanPhase;
import io.olm4j.api.release.Revision;
import io.olm4j.api.subscription.Subscription;
import io.olm4j.api.subscription.SubscriptionCondition;
import io.olm4j.api.subscription.SubscriptionConditions;
import io.olm4j.api.subscription.SubscriptionSpec;
import io.olm4j.api.subscription.SubscriptionStatus;
import io.olm4j.api.subscription.UpgradeObstacle;
import io.olm4j.catalogoperator.subscription.planning.NamespaceResolution;
import jakarta.inject.Singleton;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The metrics of Subscriptions and of resolution. A Subscription's series end with it. */
@Singleton
final class SubscriptionMetrics {

    private final MeterRegistry registry;
    private final Timer succeeded;
    private final Timer failed;
    // By namespace, then name. Only the reconcile of a namespace touches its inner map.
    private final Map<String, Map<String, Series>> series = new ConcurrentHashMap<>();

    SubscriptionMetrics(MeterRegistry registry, NamespaceObserver observer) {
        this.registry = registry;
        this.succeeded = resolutionTimer(registry, "succeeded");
        this.failed = resolutionTimer(registry, "failed");
        Gauge.builder("subscription_count", observer::subscriptionCount)
                .description("Subscriptions in the cluster")
                .register(registry);
    }

    NamespaceResolution timeResolution(Supplier<NamespaceResolution> resolution) {
        Timer.Sample sample = Timer.start(registry);
        NamespaceResolution agenda = resolution.get();
        if (!agenda.standings().isEmpty()) {
            sample.stop(agenda.hasFailures() ? failed : succeeded);
        }
        return agenda;
    }

    void reconciled(Subscription subscription, SubscriptionStatus status, boolean upgradeAvailable) {
        ObjectMeta metadata = subscription.getMetadata();
        series.computeIfAbsent(metadata.getNamespace(), _ -> new HashMap<>())
                .computeIfAbsent(
                        metadata.getName(),
                        name -> new Series(Tags.of("namespace", metadata.getNamespace(), "name", name)))
                .update(subscription.spec(), status, upgradeAvailable);
    }

    /** Ends the series of the namespace's other Subscriptions. */
    void retain(String namespace, List<Subscription> subscriptions) {
        Set<String> names = subscriptions.stream()
                .map(subscription -> subscription.getMetadata().getName())
                .collect(Collectors.toSet());
        series.computeIfPresent(namespace, (_, byName) -> {
            byName.forEach((name, one) -> {
                if (!names.contains(name)) {
                    one.end();
                }
            });
            byName.keySet().retainAll(names);
            return byName.isEmpty() ? null : byName;
        });
    }

    private static Timer resolutionTimer(MeterRegistry registry, String outcome) {
        return Timer.builder("olm_resolution_duration")
                .description("Time taken to resolve a namespace")
                .tag("outcome", outcome)
                .publishPercentiles(0.9, 0.95, 0.99)
                .register(registry);
    }

    /** The series of one Subscription. */
    private final class Series {
        private final Tags identity;
        private final List<Gauge> gauges;
        private volatile SubscriptionStatus status = SubscriptionStatus.EMPTY;
        private @Nullable Counter syncs;
        private @Nullable Gauge held;
        private volatile boolean available;

        Series(Tags identity) {
            this.identity = identity;
            this.gauges = List.of(
                    Gauge.builder("subscription_upgrade_available", () -> available ? 1 : 0)
                            .tags(identity)
                            .register(registry),
                    flag(
                            "subscription_rolled_back",
                            SubscriptionConditions.UPGRADE_HELD,
                            hold -> Revision.ROLLED_BACK.equals(hold.reason())),
                    flag(
                            "subscription_ready",
                            SubscriptionConditions.READY,
                            ready -> Condition.TRUE.equals(ready.status())),
                    flag("subscription_resolution_failed", SubscriptionConditions.RESOLUTION_FAILED, _ -> true),
                    flag(
                            "subscription_awaiting_approval",
                            SubscriptionConditions.PLAN_PENDING,
                            pending -> InstallPlanPhase.REQUIRES_APPROVAL
                                    .toString()
                                    .equals(pending.reason())));
        }

        void update(SubscriptionSpec spec, SubscriptionStatus newStatus, boolean upgradeAvailable) {
            status = newStatus;
            available = upgradeAvailable;
            showHold(UpgradeObstacle.of(newStatus)
                    .filter(_ -> newStatus.installedCSV() != null)
                    .map(UpgradeObstacle::reason)
                    .orElse(null));
            Counter counter = registry.counter(
                    "subscription_sync",
                    identity.and(
                            "installed", requireNonNullElse(newStatus.installedCSV(), ""),
                            "channel", requireNonNullElse(spec.channel(), ""),
                            "package", spec.name(),
                            "approval", requireNonNullElse(spec.installPlanApproval(), "")));
            if (syncs != null && !syncs.equals(counter)) {
                registry.remove(syncs);
            }
            syncs = counter;
            counter.increment();
        }

        /** The series exists only while something holds the upgrade. */
        private void showHold(@Nullable String reason) {
            if (held != null && !Objects.equals(reason, held.getId().getTag("reason"))) {
                registry.remove(held);
                held = null;
            }
            if (held == null && reason != null) {
                held = Gauge.builder("subscription_upgrade_held", () -> 1)
                        .tags(identity.and("reason", reason))
                        .register(registry);
            }
        }

        void end() {
            showHold(null);
            gauges.forEach(registry::remove);
            if (syncs != null) {
                registry.remove(syncs);
            }
        }

        private Gauge flag(String name, String conditionType, Predicate<SubscriptionCondition> test) {
            return Gauge.builder(
                            name,
                            () -> SubscriptionConditions.find(status, conditionType)
                                            .filter(test)
                                            .isPresent()
                                    ? 1
                                    : 0)
                    .tags(identity)
                    .register(registry);
        }
    }
}
