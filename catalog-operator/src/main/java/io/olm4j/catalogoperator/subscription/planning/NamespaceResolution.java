package io.olm4j.catalogoperator.subscription.planning;

import io.olm4j.catalog.BundleOrigin;
import io.olm4j.catalogoperator.installplan.steps.InstallPlans;
import io.olm4j.naming.Metadata;
import io.olm4j.resolution.MoveDirection;
import io.olm4j.resolution.Resolution;
import io.olm4j.resolution.ResolutionFailure;
import io.olm4j.resolution.Resolver;
import io.olm4j.resolution.UpgradeHold;
import io.olm4j.resolution.Veto;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What resolution has found for a namespace.
 *
 * @param proposals the changes that can be planned now
 * @param deferred the Subscriptions that wait for a running plan to end before anything new is planned for them
 * @param stopovers the Subscriptions that will move on once their running plan, or the upgrade under way, has ended
 * @param groupFault why nothing can be resolved; null if the namespace has exactly one OperatorGroup
 */
public record NamespaceResolution(
        NamespaceSnapshot snapshot,
        List<SubscriptionPosition> standings,
        List<ChangeGroup> proposals,
        Set<String> deferred,
        Set<String> stopovers,
        Resolution resolution,
        @Nullable GroupFault groupFault) {

    /** The namespace has no OperatorGroup, or several. */
    public record GroupFault(String reason, String message) {}

    /** {@code misfits} are the bundles that the namespace is known to be unable to run. */
    public static NamespaceResolution of(
            NamespaceSnapshot snapshot, Map<BundleOrigin, UpgradeHold> misfits, Veto veto) {
        CsvLineage lineage = new CsvLineage(snapshot.csvs());
        List<SubscriptionPosition> standings = new SubscriptionPositions(snapshot, lineage).all();
        GroupFault groupFault = groupFault(snapshot);
        Resolution resolution = groupFault != null || standings.isEmpty()
                ? new Resolution(List.of(), Map.of(), Map.of())
                : Resolver.resolve(ResolverInputs.of(snapshot, lineage, standings), misfits, veto);
        List<ChangeGroup> proposals = new ArrayList<>();
        Set<String> deferred = new HashSet<>();
        Set<String> stopovers =
                new HashSet<>(groupFault == null ? movedAfterUpgrade(snapshot, lineage, standings, veto) : List.of());
        for (Resolution.Group group : ApprovalScope.apply(snapshot, resolution.groups())) {
            List<SubscriptionPosition> members = standings.stream()
                    .filter(standing -> group.subscriptions().contains(standing.name()))
                    .toList();
            if (members.stream().flatMap(SubscriptionPosition::plans).anyMatch(InstallPlans::isRunning)) {
                deferred.addAll(group.subscriptions());
                movedBy(group).forEach(stopovers::add);
            } else if (!group.changes().isEmpty()) {
                proposals.add(new ChangeGroup(members, rollbacksFirst(group.changes()), ""));
            }
        }
        Map<String, ResolutionFailure> failures = new TreeMap<>(resolution.failures());
        standings.forEach(
                standing -> standing.annotations().excess().ifPresent(excess -> failures.put(standing.name(), excess)));
        Resolution reported = new Resolution(resolution.groups(), failures, resolution.holds());
        return new NamespaceResolution(snapshot, standings, proposals, deferred, stopovers, reported, groupFault);
    }

    /** The same, where {@code cause} tells for each proposal why a policy makes it wait for approval, or is empty. */
    public NamespaceResolution withPolicyApprovals(Function<ChangeGroup, String> cause) {
        List<ChangeGroup> marked = proposals.stream()
                .map(group -> new ChangeGroup(group.members(), group.changes(), cause.apply(group)))
                .toList();
        return new NamespaceResolution(snapshot, standings, marked, deferred, stopovers, resolution, groupFault);
    }

    public boolean hasFailures() {
        return groupFault != null || !resolution.failures().isEmpty();
    }

    /** Whether there is no answer for the Subscription, so that whatever was planned for it stands. */
    boolean isUndecided(SubscriptionPosition standing) {
        return groupFault != null
                || deferred.contains(standing.name())
                || resolution.failures().containsKey(standing.name());
    }

    /** A rollback needs no approval, so it must not share a plan with anything that does. */
    private static List<Resolution.Change> rollbacksFirst(List<Resolution.Change> changes) {
        List<Resolution.Change> rollbacks = changes.stream()
                .filter(change -> change.direction() == MoveDirection.ROLLBACK)
                .toList();
        return rollbacks.isEmpty() ? changes : rollbacks;
    }

    private static List<String> movedAfterUpgrade(
            NamespaceSnapshot snapshot, CsvLineage lineage, List<SubscriptionPosition> standings, Veto veto) {
        List<String> upgrading = standings.stream()
                .filter(standing -> standing.isUpgrading() && !standing.isManual())
                .map(SubscriptionPosition::name)
                .toList();
        if (upgrading.isEmpty()) {
            return List.of();
        }
        List<SubscriptionPosition> afterwards =
                standings.stream().map(SubscriptionPosition::afterUpgrade).toList();
        return Resolver.resolve(ResolverInputs.of(snapshot, lineage, afterwards), Map.of(), veto).groups().stream()
                .flatMap(NamespaceResolution::movedBy)
                .filter(upgrading::contains)
                .toList();
    }

    private static Stream<String> movedBy(Resolution.Group group) {
        return group.changes().stream().flatMap(change -> change.subscriptions().stream());
    }

    private static @Nullable GroupFault groupFault(NamespaceSnapshot snapshot) {
        List<String> names = snapshot.groups().stream().map(Metadata::name).toList();
        return switch (names.size()) {
            case 0 ->
                new GroupFault(
                        "NoOperatorGroup",
                        "Create an OperatorGroup in namespace %s: no operator group found that is managing this namespace."
                                .formatted(snapshot.namespace()));
            case 1 -> null;
            default ->
                new GroupFault(
                        "TooManyOperatorGroups",
                        "Keep only one of the OperatorGroups %s: more than one operator group(s) are managing this namespace."
                                .formatted(String.join(", ", names)));
        };
    }
}
