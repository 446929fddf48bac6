package io.olm4j.catalogoperator.uninstall.model;

import io.olm4j.api.subscription.Subscription;
import java.util.List;

/** The next stage of an uninstall. Each follows from what exists, so a restart loses nothing. */
public sealed interface UninstallStage {

    /** Something must happen first. It is {@code blocked} if that takes a person. */
    record Wait(boolean blocked, String message) implements UninstallStage {}

    /** These dependencies are to be uninstalled in their turn, and these ClusterServiceVersions deleted. */
    record Remove(List<Subscription> dependencies, List<String> csvs) implements UninstallStage {}

    /** The operator is gone, and what its release created is to follow. */
    record Sweep() implements UninstallStage {}

    /** The Subscription has no operator, or shares it with one that stays. */
    record Leave() implements UninstallStage {}
}
