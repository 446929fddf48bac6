package io.olm4j.api.subscription;

import static java.util.Objects.requireNonNullElse;

import io.olm4j.api.Condition;
import io.olm4j.api.installplan.InstallPlanPhase;
import java.util.List;
import java.util.Optional;

/** What keeps a Subscription from its next release, as its conditions tell. */
public record UpgradeObstacle(String reason, String message) {
    /** Their own reasons say less than their types. */
    private static final List<String> FAILURES = List.of(
            SubscriptionConditions.UNPACK_FAILED,
            SubscriptionConditions.PLAN_FAILED,
            SubscriptionConditions.RESOLUTION_FAILED);

    /** A failure comes before a hold, since a pin may hold back one release while a lower one cannot be installed. */
    public static Optional<UpgradeObstacle> of(SubscriptionStatus status) {
        Optional<UpgradeObstacle> held = SubscriptionConditions.find(status, SubscriptionConditions.UPGRADE_HELD)
                .map(hold -> of(requireNonNullElse(hold.reason(), hold.type()), hold));
        return FAILURES.stream()
                .flatMap(type -> SubscriptionConditions.find(status, type).stream())
                .filter(failure -> Condition.TRUE.equals(failure.status()))
                .map(failure -> of(failure.type(), failure))
                .findFirst()
                .or(() -> held.filter(hold -> !hold.reason.equals("VersionPinned")))
                .or(() -> SubscriptionConditions.find(status, SubscriptionConditions.PLAN_PENDING)
                        .flatMap(UpgradeObstacle::ofPlan))
                .or(() -> held);
    }

    /** A plan that runs without a complaint is no obstacle. */
    private static Optional<UpgradeObstacle> ofPlan(SubscriptionCondition pending) {
        String approval = InstallPlanPhase.REQUIRES_APPROVAL.toString();
        return approval.equals(pending.reason())
                ? Optional.of(of(approval, pending))
                : Optional.of(of(pending.type(), pending)).filter(obstacle -> !obstacle.message.isEmpty());
    }

    private static UpgradeObstacle of(String reason, SubscriptionCondition condition) {
        return new UpgradeObstacle(reason, requireNonNullElse(condition.message(), ""));
    }
}
