package io.olm4j.catalogoperator.subscription.planning;

import static java.util.Objects.requireNonNullElse;

import io.olm4j.api.installplan.InstallPlan;
import io.olm4j.api.installplan.InstallPlanSpec;
import io.olm4j.catalogoperator.bundle.model.BundleState;
import io.olm4j.catalogoperator.bundle.model.UnpackedBundle;
import io.olm4j.catalogoperator.installplan.steps.InstallPlans;
import io.olm4j.resolution.Resolution;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Finds the plan that carries out each proposal, or drafts one. */
public final class InstallPlanner {

    private final NamespaceSnapshot snapshot;
    private final Function<Resolution.Change, BundleState> bundles;
    private final List<String> proposed;
    private long generation;

    private InstallPlanner(NamespaceResolution agenda, Function<Resolution.Change, BundleState> bundles) {
        this.bundles = bundles;
        this.snapshot = agenda.snapshot();
        this.proposed = agenda.proposals().stream()
                .flatMap(proposal -> proposal.csvNames().stream())
                .toList();
        this.generation = Stream.concat(
                        snapshot.plans().stream().map(InstallPlans::generation),
                        snapshot.subscriptions().stream()
                                .map(subscription ->
                                        requireNonNullElse(subscription.status().installPlanGeneration(), 0L)))
                .reduce(0L, Math::max);
    }

    /** {@code bundles} tells how far the bundle of each proposed change has been fetched. */
    public static NamespaceDecision decide(
            NamespaceResolution agenda, Function<Resolution.Change, BundleState> bundles) {
        InstallPlanner planner = new InstallPlanner(agenda, bundles);
        List<NamespaceDecision.Item> items = new ArrayList<>();
        for (ChangeGroup proposal : agenda.proposals()) {
            items.add(new NamespaceDecision.Item(proposal, planner.course(proposal)));
        }
        return new NamespaceDecision(agenda, items);
    }

    private PlanningOutcome course(ChangeGroup proposal) {
        InstallPlan existing = snapshot.plans().stream()
                .filter(plan -> carriesOut(plan, proposal))
                .min(InstallPlans.NEWEST_FIRST)
                .orElse(null);
        if (existing != null && !InstallPlans.isBlank(existing)) {
            return new PlanningOutcome.Planned(existing);
        }
        List<BundleState> states = proposal.changes().stream().map(bundles).toList();
        List<UnpackedBundle> ready = only(BundleState.Ready.class, states)
                .map(BundleState.Ready::bundle)
                .toList();
        if (ready.size() < states.size()) {
            return only(BundleState.Failed.class, states)
                    .<PlanningOutcome>map(
                            failed -> new PlanningOutcome.Blocked(failed.reason(), failed.message() + remedy(proposal)))
                    .findFirst()
                    .orElseGet(() ->
                            new PlanningOutcome.Unpacking("Fetching " + String.join(", ", proposal.csvNames()) + "."));
        }
        if (existing != null && ready.stream().allMatch(bundle -> InstallPlans.holds(existing, bundle))) {
            return new PlanningOutcome.Unfinished(
                    new PlanningOutcome.Draft(
                            proposal, ready, existing.spec().approved(), InstallPlans.generation(existing)),
                    existing);
        }
        boolean approved = !proposal.isManual() || proposal.isRollback() || wasApprovedBefore(proposal, ready);
        return new PlanningOutcome.Draft(proposal, ready, approved, ++generation);
    }

    private static String remedy(ChangeGroup proposal) {
        if (proposal.isRollback()) {
            return ". The rollback waits for it.";
        }
        return proposal.restored().isEmpty()
                ? ""
                : ". Only the version that was installed is put back; recreate the Subscription to install another.";
    }

    private boolean carriesOut(InstallPlan plan, ChangeGroup proposal) {
        List<String> wanted = proposal.csvNames();
        List<String> planned = plan.spec().clusterServiceVersionNames();
        if (InstallPlans.isComplete(plan) || !planned.containsAll(wanted) || !servesAny(plan, proposal.members())) {
            return false;
        }
        if (InstallPlans.isRunning(plan)) {
            return true;
        }
        // The original OLM makes one plan for a whole namespace.
        List<String> allowed = InstallPlans.isOurs(plan) ? wanted : proposed;
        // A plan that failed half way has created some of its operators already.
        boolean nothingElse = planned.stream()
                .allMatch(csv -> allowed.contains(csv) || (InstallPlans.hasFailed(plan) && snapshot.hasCsv(csv)));
        boolean sameApproval = InstallPlans.hasFailed(plan)
                || proposal.isManual()
                        == InstallPlanSpec.MANUAL.equals(plan.spec().approval());
        boolean verified = InstallPlans.hasBegun(plan)
                || proposal.isRollback()
                || InstallPlans.isVerifiedUnder(plan, snapshot.policies().images());
        if (!nothingElse || !sameApproval || !verified) {
            return false;
        }
        return InstallPlans.isOurs(plan)
                ? proposal.changes().stream().allMatch(change -> isUpToDate(plan, change))
                : !InstallPlans.isBlank(plan);
    }

    /** An image is not pulled again to find out: the plan has pinned it. A catalog's own manifests are cheap to ask for. */
    private boolean isUpToDate(InstallPlan plan, Resolution.Change change) {
        boolean edited = change.bundle().entry().bundlePath().isEmpty()
                && bundles.apply(change) instanceof BundleState.Ready(UnpackedBundle bundle)
                && !InstallPlans.holds(plan, bundle);
        return InstallPlans.answers(plan, change) && !edited;
    }

    /** The plan of a deleted Subscription is about to be collected, and is no use to its successor of the same name. */
    private static boolean servesAny(InstallPlan plan, List<SubscriptionPosition> members) {
        return members.stream()
                .anyMatch(member -> plan.hasOwnerReferenceFor(member.subscription())
                        || member.plans().anyMatch(plan::equals));
    }

    /** Putting back exactly what somebody approved needs no second approval. */
    private boolean wasApprovedBefore(ChangeGroup proposal, List<UnpackedBundle> bundles) {
        List<SubscriptionPosition> restored = proposal.restored();
        return bundles.stream()
                .allMatch(bundle -> restored.stream()
                        .anyMatch(member -> member.lostCsv()
                                        .filter(bundle.origin().name()::equals)
                                        .isPresent()
                                && (isRecorded(bundle)
                                        || (member.lastPlan() != null
                                                && InstallPlans.holds(member.lastPlan(), bundle)))));
    }

    private boolean isRecorded(UnpackedBundle bundle) {
        return snapshot.revisionOf(bundle.origin().name())
                .filter(revision -> revision.digest().equals(bundle.digest()))
                .isPresent();
    }

    private static <T extends BundleState> Stream<T> only(Class<T> type, List<BundleState> states) {
        return states.stream().filter(type::isInstance).map(type::cast);
    }
}
