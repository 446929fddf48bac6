package io.olm4j.resolution;

import io.olm4j.catalog.CatalogKey;
import org.jspecify.annotations.Nullable;

/**
 * What one Subscription asks for. Absent text is empty.
 *
 * @param installed the ClusterServiceVersion that it has
 * @param lastWorking the version that {@code installed} has not finished replacing; an upgrade needs an edge from both
 * @param lost the one that it had, if that was deleted
 * @param versionPin a version or range to stay within, as the user wrote it
 * @param paused whether it must stay as it is
 * @param annotationFault why its annotations cannot be understood, in which case it gets no other version
 */
public record SubscriptionRequest(
        String subscription,
        CatalogKey catalog,
        String packageName,
        String channel,
        String startingCsv,
        Bundle.@Nullable Installed installed,
        Bundle.@Nullable Installed lastWorking,
        @Nullable LostCsv lost,
        String versionPin,
        boolean paused,
        String annotationFault,
        RollbackTargets retreats) {

    /** A request for the best bundle of a package, with nothing installed. */
    public static SubscriptionRequest of(String subscription, CatalogKey catalog, String packageName, String channel) {
        return new SubscriptionRequest(
                subscription, catalog, packageName, channel, "", null, null, null, "", false, "", RollbackTargets.NONE);
    }
}
