package io.olm4j.catalogoperator.installplan.steps;

/** How one pass over a plan's steps ended. */
public record Outcome(Kind kind, String message) {
    public static final Outcome COMPLETE = new Outcome(Kind.COMPLETE, "");

    /** The kind decides whether the plan waits, retries or fails. */
    public enum Kind {
        COMPLETE,
        /** A bundle is being fetched or a CRD established, which takes a moment and is no fault. */
        WAITING,
        /** A precondition does not hold, and an event will tell when it does. */
        BLOCKED,
        /** An error that says nothing against the plan, such as an outage or a missing permission. */
        PASSING_ERROR,
        /** The cluster refuses what the plan holds. */
        REFUSED,
        /** The plan can never be carried out. */
        INVALID
    }
}
