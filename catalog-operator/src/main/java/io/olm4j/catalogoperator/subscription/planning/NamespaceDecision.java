package io.olm4j.catalogoperator.subscription.planning;

import static java.util.Objects.requireNonNull;

import io.olm4j.api.installplan.InstallPlan;
import io.olm4j.catalogoperator.installplan.steps.InstallPlans;
import io.olm4j.naming.Metadata;
import io.olm4j.resolution.UpgradeHold;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The course of each proposal of an agenda, and what follows from that for the namespace's other plans. */
public record NamespaceDecision(NamespaceResolution agenda, List<Item> items) {

    private static final int PLANS_KEPT = 5;

    /** A proposal and what becomes of it. */
    public record Item(ChangeGroup proposal, PlanningOutcome course) {}

    /** A ClusterServiceVersion that a plan is to create for a Subscription. */
    public record Move(String csv, InstallPlan plan) {}

    /** Plans that would still install something, although no Subscription wants it any more. */
    public List<InstallPlan> superseded() {
        Set<String> referenced = names(agenda.standings().stream().flatMap(SubscriptionPosition::plans));
        Set<String> wanted = wanted();
        return agenda.snapshot().plans().stream()
                .filter(plan -> !InstallPlans.isComplete(plan) && !InstallPlans.isRunning(plan))
                .filter(plan -> InstallPlans.isOurs(plan) || referenced.contains(Metadata.name(plan)))
                .filter(plan -> !wanted.contains(Metadata.name(plan)))
                .toList();
    }

    /** Finished plans beyond the newest few, except the one that installed what each Subscription has. */
    public List<InstallPlan> expired() {
        Set<String> wanted = wanted();
        wanted.addAll(names(agenda.standings().stream().flatMap(SubscriptionPosition::plans)));
        Set<String> superseded = names(superseded().stream());
        return agenda.snapshot().plans().stream()
                .filter(plan -> !superseded.contains(Metadata.name(plan)))
                .sorted(InstallPlans.NEWEST_FIRST)
                .skip(PLANS_KEPT)
                .filter(plan -> InstallPlans.isComplete(plan) || InstallPlans.hasFailed(plan))
                .filter(plan -> !wanted.contains(Metadata.name(plan)))
                .toList();
    }

    public Optional<UpgradeHold> holdOf(SubscriptionPosition standing) {
        return Optional.ofNullable(agenda.resolution().holds().get(standing.name()));
    }

    /** The course of the proposal that moves the Subscription. */
    public Optional<PlanningOutcome> courseOf(SubscriptionPosition standing) {
        return itemOf(standing).map(Item::course);
    }

    public Optional<Move> moveOf(SubscriptionPosition standing) {
        Item item = itemOf(standing).orElse(null);
        // Until a bundle has been looked at, nobody knows whether it supersedes the plan that waits.
        boolean unknown = item != null && item.course() instanceof PlanningOutcome.Unpacking;
        if (item != null && !unknown) {
            return item.course() instanceof PlanningOutcome.Planned(InstallPlan plan)
                    ? item.proposal().targetOf(standing).map(csv -> new Move(csv, plan))
                    : Optional.empty();
        }
        return Optional.ofNullable(standing.pendingPlan())
                .filter(plan -> unknown || InstallPlans.isRunning(plan) || isUndecided(plan))
                .map(plan ->
                        new Move(requireNonNull(standing.subscription().status().currentCSV()), plan));
    }

    /** The latest plan that moves or moved the Subscription. */
    public Optional<InstallPlan> planOf(SubscriptionPosition standing) {
        return moveOf(standing).map(Move::plan).or(() -> Optional.ofNullable(standing.lastPlan()));
    }

    private boolean isUndecided(InstallPlan plan) {
        return agenda.standings().stream()
                .filter(standing -> plan.equals(standing.pendingPlan()))
                .allMatch(agenda::isUndecided);
    }

    private Optional<Item> itemOf(SubscriptionPosition standing) {
        return items.stream()
                .filter(item -> item.proposal().targetOf(standing).isPresent())
                .findFirst();
    }

    private Set<String> wanted() {
        Stream<InstallPlan> unfinished = items.stream()
                .flatMap(item -> item.course() instanceof PlanningOutcome.Unfinished course
                        ? Stream.of(course.plan())
                        : Stream.empty());
        return names(Stream.concat(unfinished, agenda.standings().stream().flatMap(this::wantedBy)));
    }

    /** A plan that failed half way may yet succeed, so it is given up only when its successor runs. */
    private Stream<InstallPlan> wantedBy(SubscriptionPosition standing) {
        Optional<InstallPlan> next = moveOf(standing).map(Move::plan);
        boolean movingOn = next.filter(InstallPlans::isRunning).isPresent();
        return Stream.concat(next.stream(), Stream.ofNullable(movingOn ? null : standing.lastPlan()));
    }

    private static Set<String> names(Stream<InstallPlan> plans) {
        return plans.map(Metadata::name).collect(Collectors.toCollection(HashSet::new));
    }
}
