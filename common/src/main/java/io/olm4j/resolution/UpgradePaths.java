package io.olm4j.resolution;

import java.util.List;
import java.util.Optional;

/** Says when a channel has a bundle for a Subscription, and no edge that leads there from what it has installed. */
record UpgradePaths(SubscriptionRequest request, Bundle installed, List<Channel> subscribed, List<Channel> ofPackage) {
    /** To be asked once no upgrade has been found. {@code ahead} is what the channels do not place before the installed one. */
    Optional<UpgradeHold> missing(List<Bundle.Offered> ahead) {
        Optional<Bundle.Offered> start = subscribed.stream()
                .flatMap(channel -> channel.entries().stream())
                .filter(bundle -> bundle.name().equals(request.startingCsv()))
                .findFirst();
        if (start.filter(bundle -> isNewer(bundle) && !has(subscribed)).isPresent()) {
            return start.map(bundle -> hold(UpgradeHold.Cause.START_UNREACHED, bundle));
        }
        // A Subscription without a channel follows those that have its operator, or else the default one.
        List<Channel> followed = has(subscribed)
                ? subscribed.stream().filter(channel -> has(List.of(channel))).toList()
                : subscribed.subList(0, 1);
        return followed.stream()
                .flatMap(channel -> channel.ordered().stream())
                .filter(bundle -> isNewer(bundle) && ahead.contains(bundle))
                .findFirst()
                .or(() -> start.filter(_ -> !has(ofPackage)))
                .map(bundle -> hold(UpgradeHold.Cause.NO_PATH, bundle));
    }

    UpgradeHold hold(UpgradeHold.Cause cause, Bundle.Offered wanted) {
        return new UpgradeHold(
                cause,
                "CatalogSource %s has %s, but no upgrade leads there from the installed %s. Choose a channel that has one, or delete the Subscription and the ClusterServiceVersion and subscribe again."
                        .formatted(request.catalog(), wanted.name(), installed.name()));
    }

    private boolean has(List<Channel> channels) {
        return channels.stream()
                .flatMap(channel -> channel.entries().stream())
                .anyMatch(bundle -> bundle.name().equals(installed.name()));
    }

    private boolean isNewer(Bundle bundle) {
        return installed.version().isPresent() && Candidates.BY_VERSION.compare(bundle, installed) > 0;
    }
}
