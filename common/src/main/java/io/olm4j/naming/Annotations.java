package io.olm4j.naming;

/** Annotation keys that users or other services rely on. */
public final class Annotations {

    /** On a ClusterServiceVersion: the namespace that it really runs in. */
    public static final String OPERATOR_NAMESPACE = "olm.operatorNamespace";

    /** On an OperatorGroup: {@code true} hides the global catalogs from its namespace. */
    public static final String EXCLUDE_GLOBAL_CATALOGS = "olm.operatorframework.io/exclude-global-namespace-resolution";

    /** On a CRD: starts a key whose value is the {@code namespace/name} of a ClusterServiceVersion that shipped it. */
    public static final String INSTALLED_ALONGSIDE_PREFIX = "operatorframework.io/installed-alongside-";

    /** On a Subscription: the version or range that its operator must stay within. */
    public static final String VERSION = "olm4j.io/version";

    /** On a Subscription: {@code true} leaves its operator as it is. */
    public static final String PAUSED = "olm4j.io/paused";

    /** On a Subscription: {@code allow} lets {@link #VERSION} take its operator to a lower version. */
    public static final String DOWNGRADE = "olm4j.io/downgrade";

    /** On a Subscription: {@code rollback} replaces a release that fails by the last good one. */
    public static final String ON_FAILURE = "olm4j.io/on-failure";

    /** On a Subscription: a new value asks to try again what was rolled back. */
    public static final String RETRY = "olm4j.io/retry";

    /** On a Subscription: changes to its operator's Deployments. */
    public static final String PATCHES = "olm4j.io/patches";

    /** On a Subscription: {@code cascade} removes its operator with it. */
    public static final String UNINSTALL = "olm4j.io/uninstall";

    /** On an object that has the name of one of an operator's: {@code true} hands it over to that operator. */
    public static final String ADOPT = "olm4j.io/adopt";

    /** On the Subscription of a dependency: the InstallPlan that made it. */
    public static final String GENERATED_BY = "olm.generated-by";

    /** On a CRD: the {@code package/version} whose definition it is. It still holds when that has been uninstalled. */
    public static final String DEFINED_BY = "olm4j.io/defined-by";

    /** On an InstallPlan: the losses of data that its approval covers, one to a line. */
    public static final String DROPS = "olm4j.io/drops";

    private Annotations() {}

    public static String installedAlongside(String namespace, String csvName) {
        return INSTALLED_ALONGSIDE_PREFIX + Hashes.fnv(namespace + "/" + csvName);
    }
}
