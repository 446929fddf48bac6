package io.olm4j.resolution;

import io.olm4j.catalog.BundleOrigin;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the searches have decided so far.
 *
 * @param targets the bundle that each Subscription gets, which is the installed one if it stays put
 * @param links how each requirement of a selected bundle is met, in the order of choosing
 * @param unavoidable the misfits without which some Subscription gets nothing
 */
record BundleSelection(
        Map<String, Bundle> targets,
        List<Link> links,
        Map<String, ResolutionFailure> failures,
        Map<String, UpgradeHold> holds,
        Set<BundleOrigin> unavoidable) {

    BundleSelection() {
        this(new LinkedHashMap<>(), new ArrayList<>(), new HashMap<>(), new HashMap<>(), new HashSet<>());
    }

    /** A requirement, its provider, and the Subscription (if any) that the chain of requirements began at. */
    record Link(
            ResolutionRule.Needs needs,
            Bundle provider,
            @Nullable String subscription) {}

    boolean moves(String subscription) {
        return targets.get(subscription) instanceof Bundle.Offered;
    }
}
