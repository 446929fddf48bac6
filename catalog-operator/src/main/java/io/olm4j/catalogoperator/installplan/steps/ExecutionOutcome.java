package io.olm4j.catalogoperator.installplan.steps;

import io.olm4j.catalogoperator.installplan.checks.DataLoss;
import io.olm4j.policy.Policies;
import java.util.Optional;

/** How one pass over a plan's steps ended. */
public record ExecutionOutcome(Kind kind, String message) {
    public static final ExecutionOutcome COMPLETE = new ExecutionOutcome(Kind.COMPLETE, "");

    public static final String CLASH_REASON = "OwnershipConflict";
    public static final String UNFIT_REASON = "PreflightFailed";

    /** The kind decides whether the plan waits, retries or fails. */
    public enum Kind {
        COMPLETE,
        /** A bundle is being fetched or a CRD established, which takes a moment and is no fault. */
        WAITING,
        /** A precondition does not hold, and an event will tell when it does. */
        BLOCKED,
        /** Somebody else has an object that the plan needs. */
        CLASH,
        /** The cluster or the group lacks what an operator needs, or a dry run was refused. */
        UNFIT,
        /** An InstallPolicy does not allow it, or not now. */
        POLICY,
        /** The plan would lose data that no approval covers. */
        NEEDS_APPROVAL,
        /** An error that says nothing against the plan, such as an outage or a missing permission. */
        PASSING_ERROR,
        /** The cluster refuses what the plan holds. */
        REFUSED,
        /** The plan can never be carried out. */
        INVALID;

        /** The reason with which the plan waits for a person, without limit. */
        Optional<String> holdReason() {
            return Optional.ofNullable(
                    switch (this) {
                        case BLOCKED -> "InstallCheckFailed";
                        case CLASH -> CLASH_REASON;
                        case UNFIT -> UNFIT_REASON;
                        case POLICY -> Policies.REASON;
                        case NEEDS_APPROVAL -> DataLoss.REASON;
                        default -> null;
                    });
        }
    }
}
