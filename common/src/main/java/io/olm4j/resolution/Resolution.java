package io.olm4j.resolution;

import java.util.List;
import java.util.Map;

/**
 * The resolver's answer. A Subscription that is in no change stays as it is.
 *
 * @param groups the operators that are tied together by dependencies, whether or not they change
 * @param failures by Subscription
 * @param holds by Subscription
 */
public record Resolution(List<Group> groups, Map<String, ResolutionFailure> failures, Map<String, UpgradeHold> holds) {

    /** Subscriptions that must be planned together, and the bundles to install for them. */
    public record Group(List<String> subscriptions, List<Change> changes) {}

    /**
     * A bundle to install.
     *
     * @param replaces the ClusterServiceVersion that it upgrades, or else what its channel entry names
     * @param subscriptions those that move to it; none if it is a new dependency
     * @param needs the requirements of other bundles that it meets
     */
    public record Change(
            Bundle.Offered bundle,
            String replaces,
            MoveDirection direction,
            List<String> subscriptions,
            List<Need> needs) {}

    /** A bundle's requirement, in words that complete "an operator …". */
    public record Need(String bundle, String requirement) {}
}
