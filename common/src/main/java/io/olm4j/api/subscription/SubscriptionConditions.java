package io.olm4j.api.subscription;

import java.util.Optional;

/** The types of a Subscription's conditions, and the reasons that programs act on. */
public final class SubscriptionConditions {
    public static final String READY = "Ready";
    public static final String RESOLUTION_FAILED = "ResolutionFailed";
    public static final String UNPACK_FAILED = "BundleUnpackFailed";
    public static final String PLAN_PENDING = "InstallPlanPending";
    public static final String PLAN_FAILED = "InstallPlanFailed";
    public static final String PLAN_MISSING = "InstallPlanMissing";
    public static final String UNPACKING = "BundleUnpacking";
    public static final String CATALOGS_UNHEALTHY = "CatalogSourcesUnhealthy";
    public static final String UPGRADE_HELD = "UpgradeHeld";

    public static final String OBJECTS_MISSING = "ObjectsMissing";
    public static final String PRUNE_FAILED = "PruneFailed";

    public static final String INVALID_ANNOTATION = "InvalidAnnotation";
    public static final String PATCH_UNMATCHED = "PatchUnmatched";

    // Reasons of Ready.
    public static final String OUT_OF_RANGE = "VersionOutOfRange";
    public static final String NO_UPGRADE_PATH = "NoUpgradePath";
    public static final String CSV_MISSING = "ClusterServiceVersionMissing";
    public static final String INSTALLING = "Installing";
    public static final String SUCCEEDED = "InstallSucceeded";

    private SubscriptionConditions() {}

    public static Optional<SubscriptionCondition> find(SubscriptionStatus status, String type) {
        return status.conditions().stream()
                .filter(condition -> condition.type().equals(type))
                .findFirst();
    }
}
