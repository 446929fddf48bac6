package io.olm4j.catalogoperator.subscription.status;

import io.olm4j.api.subscription.SubscriptionCondition;
import io.olm4j.api.subscription.SubscriptionConditions;
import io.olm4j.api.subscription.SubscriptionStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * An install passes several stages in its first seconds. Only one that lasts is worth a write to the Subscription.
 *
 * @param spacing the least time between a write and the report of a stage
 */
public record InterimStatus(Duration spacing) {

    /** How long the next status may go unwritten; empty if it says more than how far an install has come. */
    public Optional<Duration> pause(SubscriptionStatus before, SubscriptionStatus next, Instant now) {
        return Optional.ofNullable(before.lastUpdated())
                .filter(_ -> !next.equals(before) && isProgress(before, next))
                .map(written -> Duration.between(now, written.plus(spacing)))
                .filter(left -> left.isPositive() && left.compareTo(spacing) <= 0);
    }

    private static boolean isProgress(SubscriptionStatus before, SubscriptionStatus next) {
        return readyReason(before).equals(SubscriptionConditions.INSTALLING)
                && !readyReason(next).equals(SubscriptionConditions.SUCCEEDED)
                && Objects.equals(before.currentCSV(), next.currentCSV())
                && Objects.equals(before.installedCSV(), next.installedCSV())
                && Objects.equals(before.installPlanRef(), next.installPlanRef())
                && before.state() == next.state()
                && lasting(before).equals(lasting(next));
    }

    private static String readyReason(SubscriptionStatus status) {
        return SubscriptionConditions.find(status, SubscriptionConditions.READY)
                .map(SubscriptionCondition::reason)
                .orElse("");
    }

    private static List<SubscriptionCondition> lasting(SubscriptionStatus status) {
        return status.conditions().stream()
                .filter(condition -> !List.of(SubscriptionConditions.READY, SubscriptionConditions.PLAN_PENDING)
                        .contains(condition.type()))
                .toList();
    }
}
