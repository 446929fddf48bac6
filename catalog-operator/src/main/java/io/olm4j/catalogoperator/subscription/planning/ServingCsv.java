package io.olm4j.catalogoperator.subscription.planning;

import io.olm4j.release.InstalledCsv;
import io.olm4j.resolution.Bundle;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An operator that runs in another namespace, and whose OperatorGroup targets this one. */
public record ServingCsv(String namespace, InstalledCsv csv) {
    /** The olm-operator does not run an operator that its group has refused. */
    private static final Set<String> REFUSALS = Set.of(
            "InterOperatorGroupOwnerConflict",
            "CannotModifyStaticOperatorGroupProvidedAPIs",
            "UnsupportedOperatorGroup",
            "TooManyOperatorGroups");

    public static boolean counts(@Nullable InstalledCsv csv) {
        return csv != null && !csv.terminating() && !csv.isMakingWay() && !REFUSALS.contains(csv.reason());
    }

    Bundle.Installed asBundle() {
        return Bundle.Installed.elsewhere(namespace, csv.name(), csv.version(), csv.properties());
    }
}
