package io.olm4j.resolution;

/** Why a Subscription is not given a newer bundle that its channel has. */
public record UpgradeHold(Cause cause, String message) {

    public boolean lacksPath() {
        return cause == Cause.NO_PATH || cause == Cause.START_UNREACHED;
    }

    /** What holds it. */
    public enum Cause {
        PINNED,
        PAUSED,
        CONFLICT,
        INVALID_ANNOTATION,
        /** The cluster, the OperatorGroup or its account lacks something that it needs. */
        UNFIT,
        /** An InstallPolicy does not allow it, or not yet. */
        POLICY,
        /** It has failed here before. */
        ROLLED_BACK,
        /** No edge leads to it. */
        NO_PATH,
        /** No edge leads to its {@code startingCSV}, so what runs is older than anything it asked for. */
        START_UNREACHED
    }
}
