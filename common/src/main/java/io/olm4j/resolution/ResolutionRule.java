package io.olm4j.resolution;

import java.util.List;
import java.util.stream.Stream;

/** One constraint on the selection. Options are listed best first. */
sealed interface ResolutionRule {

    /** Every bundle that it speaks of. */
    List<Bundle> bundles();

    /** A Subscription gets one of its candidates. */
    record Demand(String subscription, List<Bundle> bundles) implements ResolutionRule {}

    /** An installed bundle that no Subscription has stays. */
    record Kept(Bundle bundle) implements ResolutionRule {
        @Override
        public List<Bundle> bundles() {
            return List.of(bundle);
        }
    }

    /** If the bundle is selected, so is one of the options. */
    record Needs(Bundle bundle, Requirement requirement, List<Bundle> options) implements ResolutionRule {
        @Override
        public List<Bundle> bundles() {
            return Stream.concat(Stream.of(bundle), options.stream()).toList();
        }

        boolean metByInstalled() {
            return !options.isEmpty() && options.getFirst() instanceof Bundle.Installed;
        }
    }

    /**
     * At most one of the bundles is selected. Installed ones come first, and do not exclude each other: what is
     * already there is not the resolver's to undo.
     *
     * @param shared what they have in common, as in "a and b provide Widget"
     */
    record AtMostOne(List<Bundle> bundles, String shared) implements ResolutionRule {}

    /** An upgrade and the bundle that it replaces exclude each other. */
    record Replaces(Bundle upgrade, Bundle installed) implements ResolutionRule {
        @Override
        public List<Bundle> bundles() {
            return List.of(upgrade, installed);
        }
    }

    /** None of its bundles may be selected. */
    sealed interface Prohibition extends ResolutionRule {}

    record Withdrawn(Bundle bundle) implements Prohibition {
        @Override
        public List<Bundle> bundles() {
            return List.of(bundle);
        }
    }

    record Malformed(Bundle bundle, String fault) implements Prohibition {
        @Override
        public List<Bundle> bundles() {
            return List.of(bundle);
        }
    }

    /** The namespace cannot run the bundle, or must not. */
    record Misfit(Bundle.Offered bundle, UpgradeHold hold) implements Prohibition {
        @Override
        public List<Bundle> bundles() {
            return List.of(bundle);
        }
    }

    /** A package that has a Subscription is never installed behind its back, even while that Subscription fails. */
    record Reserved(String subscription, String packageName, List<Bundle> bundles) implements Prohibition {}
}
