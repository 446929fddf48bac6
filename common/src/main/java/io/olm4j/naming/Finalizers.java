package io.olm4j.naming;

/** The finalizers that olm4j sets, and takes off again when it is removed. */
public final class Finalizers {
    /** On a Subscription whose operator is to go with it. */
    public static final String UNINSTALL = "olm4j.io/uninstall";

    /** On a ClusterServiceVersion, until what Kubernetes cannot collect has been deleted. */
    public static final String CSV_CLEANUP = "operators.coreos.com/csv-cleanup";

    private Finalizers() {}
}
