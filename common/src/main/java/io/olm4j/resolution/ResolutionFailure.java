package io.olm4j.resolution;

/** Why a Subscription cannot be resolved: a sentence that says what to change, then the evidence. */
public record ResolutionFailure(Kind kind, String message) {

    /** Whose move it is. */
    public enum Kind {
        /** The rules contradict each other. */
        UNSATISFIABLE,
        /** Some input is malformed. */
        INVALID,
        /** The answer depends on a catalog that has not been read. */
        CATALOG_UNREAD
    }
}
