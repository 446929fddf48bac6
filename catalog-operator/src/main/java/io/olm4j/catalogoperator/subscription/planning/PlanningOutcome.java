package io.olm4j.catalogoperator.subscription.planning;

import io.olm4j.api.installplan.InstallPlan;
import io.olm4j.catalogoperator.bundle.model.UnpackedBundle;
import java.util.List;

/** What becomes of a {@link ChangeGroup}. */
public sealed interface PlanningOutcome {

    /** Some of its bundles are still being fetched. */
    record Unpacking(String message) implements PlanningOutcome {}

    /** It cannot be planned for now; the reason is that of the {@code BundleUnpackFailed} condition. */
    record Blocked(String reason, String message) implements PlanningOutcome {}

    /** This plan carries it out. */
    record Planned(InstallPlan plan) implements PlanningOutcome {}

    /**
     * A plan is to be written.
     *
     * @param bundles one for each of the proposal's changes
     * @param approved whether the plan may run without asking
     */
    record Draft(ChangeGroup proposal, List<UnpackedBundle> bundles, boolean approved, long generation)
            implements PlanningOutcome {}

    /** An earlier attempt created the plan for this draft, but did not get to write its steps. */
    record Unfinished(Draft draft, InstallPlan plan) implements PlanningOutcome {}
}
