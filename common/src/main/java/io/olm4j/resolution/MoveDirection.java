package io.olm4j.resolution;

/** Which way a Subscription moves. */
public enum MoveDirection {
    /** A first install, an upgrade or a repair. */
    FORWARD,
    /** To a lower version, on request. */
    DOWNGRADE,
    /** From a release that has failed to the last good one. */
    ROLLBACK
}
