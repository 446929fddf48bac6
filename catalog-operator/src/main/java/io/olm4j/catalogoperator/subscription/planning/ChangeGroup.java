package io.olm4j.catalogoperator.subscription.planning;

import io.olm4j.resolution.MoveDirection;
import io.olm4j.resolution.Resolution;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Changes that belong in one plan, and the Subscriptions that own it.
 *
 * @param policyApproval why an InstallPolicy makes the plan wait for approval; empty if none does
 */
public record ChangeGroup(List<SubscriptionPosition> members, List<Resolution.Change> changes, String policyApproval) {

    List<String> csvNames() {
        return changes.stream().map(change -> change.bundle().name()).toList();
    }

    public boolean isRollback() {
        return changes.stream().anyMatch(change -> change.direction() == MoveDirection.ROLLBACK);
    }

    boolean isManual() {
        return !policyApproval.isEmpty() || members.stream().anyMatch(SubscriptionPosition::isManual);
    }

    /** The ClusterServiceVersion that a Subscription moves to, if it moves. */
    Optional<String> targetOf(SubscriptionPosition standing) {
        return changes.stream()
                .filter(change -> change.subscriptions().contains(standing.name()))
                .map(change -> change.bundle().name())
                .findFirst();
    }

    /** The members that move. */
    public Stream<SubscriptionPosition> movers() {
        return members.stream().filter(member -> targetOf(member).isPresent());
    }

    /** The changes that replace a running operator, if others of the group install or restore one. */
    public List<Resolution.Change> upgradesBesideAnInstall() {
        List<String> running = movers().filter(mover -> mover.installed() != null)
                .map(SubscriptionPosition::name)
                .toList();
        return movers().allMatch(mover -> mover.installed() != null)
                ? List.of()
                : changes.stream()
                        .filter(change -> change.subscriptions().stream().anyMatch(running::contains))
                        .toList();
    }

    /** Whether some member's ClusterServiceVersion has been deleted. */
    public boolean followsDeletion() {
        return members.stream()
                .anyMatch(member ->
                        member.lostCsv().isPresent() && targetOf(member).isPresent());
    }

    /** The members whose deleted ClusterServiceVersion this puts back. */
    public List<SubscriptionPosition> restored() {
        return members.stream()
                .filter(member ->
                        member.lostCsv().isPresent() && member.lostCsv().equals(targetOf(member)))
                .toList();
    }
}
