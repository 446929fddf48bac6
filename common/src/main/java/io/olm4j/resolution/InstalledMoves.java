package io.olm4j.resolution;

import io.olm4j.catalog.CatalogEntry;
import io.olm4j.naming.Annotations;
import io.olm4j.version.VersionRange;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds where a Subscription can go from what it has installed.
 *
 * @param channels those that it follows
 * @param ofPackage all of its package's
 */
record InstalledMoves(
        SubscriptionRequest request,
        Bundle installed,
        Predicate<Bundle> withinPin,
        List<Channel> channels,
        List<Channel> ofPackage) {

    CatalogOffer offer() {
        List<Bundle.Offered> ahead = ahead();
        return withinPin.test(installed) ? upgrades(ahead) : towardsPin(ahead);
    }

    private CatalogOffer upgrades(List<Bundle.Offered> ahead) {
        Optional<UpgradeHold> hold = ahead.stream()
                .filter(bundle -> !withinPin.test(bundle) && isNewer(bundle))
                .findFirst()
                .map(newer -> new UpgradeHold(
                        UpgradeHold.Cause.PINNED,
                        "%s is available, but the annotation %s allows only %s."
                                .formatted(newer.name(), Annotations.VERSION, request.versionPin())));
        boolean stranded = request.lastWorking() == null && ahead.stream().noneMatch(this::follows);
        return next(
                ahead.stream().filter(withinPin).toList(),
                hold.or(() -> stranded ? paths().missing(ahead) : Optional.empty())
                        .orElse(null));
    }

    private CatalogOffer towardsPin(List<Bundle.Offered> ahead) {
        List<Bundle.Offered> entries =
                channels.stream().flatMap(channel -> channel.entries().stream()).toList();
        List<Bundle.Offered> higher = allowed(ahead, entries, this::isNewer);
        List<Bundle.Offered> route = routeTo(higher, ahead);
        if (route.stream().anyMatch(this::follows)) {
            return next(route, null);
        }
        List<Bundle.Offered> known = Stream.concat(entries.stream(), request.retreats().succeeded().stream())
                .toList();
        List<Bundle.Offered> ordered =
                channels.stream().flatMap(channel -> channel.ordered().stream()).toList();
        List<Bundle.Offered> lower = allowed(ordered, known, bundle -> !isNewer(bundle));
        if (!lower.isEmpty() && request.retreats().allowsDowngrade()) {
            return new CatalogOffer(request, lower, MoveDirection.DOWNGRADE, null, null);
        }
        if (!higher.isEmpty()) {
            return new CatalogOffer(
                    request, List.of(), null, paths().hold(UpgradeHold.Cause.NO_PATH, higher.getFirst()));
        }
        return CatalogOffer.failed(
                request,
                lower.isEmpty()
                        ? NothingFound.withinPin(request, entries)
                        : NothingFound.downgrade(request, installed));
    }

    /** Those of the channels' order that the pin allows. A user who pins one outside that order means it. */
    private List<Bundle.Offered> allowed(
            List<Bundle.Offered> ordered, List<Bundle.Offered> all, Predicate<Bundle> side) {
        List<Bundle.Offered> found =
                ordered.stream().filter(withinPin.and(side)).toList();
        return found.isEmpty()
                ? all.stream()
                        .filter(withinPin.and(side))
                        .sorted(Candidates.BY_VERSION.reversed())
                        .toList()
                : found;
    }

    /** The targets, and then the hops from which edges lead to one, the furthest first. */
    private List<Bundle.Offered> routeTo(List<Bundle.Offered> targets, List<Bundle.Offered> ahead) {
        List<Bundle.Offered> route = new ArrayList<>(targets);
        for (Bundle.Offered hop : ahead) {
            if (!withinPin.test(hop) && route.reversed().stream().anyMatch(later -> hasEdge(hop, later))) {
                route.add(hop);
            }
        }
        return route;
    }

    private CatalogOffer next(List<Bundle.Offered> wanted, @Nullable UpgradeHold hold) {
        Bundle lastWorking = request.lastWorking();
        List<Bundle.Offered> upgrades = wanted.stream()
                .filter(bundle -> follows(bundle) && (lastWorking == null || hasEdge(lastWorking, bundle)))
                .sorted(Comparator.comparing(bundle -> !bundle.name().equals(request.startingCsv())))
                .toList();
        return new CatalogOffer(request, upgrades, null, hold);
    }

    /** A release that was rolled back is passed over, or the one that mends it could never be reached. */
    private boolean follows(Bundle.Offered bundle) {
        return hasEdge(installed, bundle)
                || request.retreats().rolledBack().stream()
                        .anyMatch(failed -> isNewer(failed) && hasEdge(failed, bundle));
    }

    /** An older entry's open-ended {@code skipRange} would otherwise lead back to it, and round again without end. */
    private List<Bundle.Offered> ahead() {
        Set<String> behind = channels.stream()
                .flatMap(channel ->
                        channel.ordered().stream().map(Bundle::name).dropWhile(name -> !name.equals(installed.name())))
                .collect(Collectors.toSet());
        return channels.stream()
                .flatMap(channel -> channel.ordered().stream())
                .filter(bundle -> !behind.contains(bundle.name()))
                .toList();
    }

    private UpgradePaths paths() {
        return new UpgradePaths(request, installed, channels, ofPackage);
    }

    private boolean isNewer(Bundle bundle) {
        return Candidates.BY_VERSION.compare(bundle, installed) > 0;
    }

    static boolean hasEdge(Bundle from, Bundle.Offered to) {
        CatalogEntry entry = to.entry();
        return !entry.name().equals(from.name())
                && (entry.replaces().equals(from.name())
                        || entry.skips().contains(from.name())
                        || inSkipRange(from, entry.skipRange()));
    }

    private static boolean inSkipRange(Bundle bundle, String skipRange) {
        try {
            return !skipRange.isEmpty()
                    && bundle.version()
                            .filter(VersionRange.parse(skipRange)::contains)
                            .isPresent();
        } catch (IllegalArgumentException e) {
            // Published catalogs hold malformed ranges, and their other edges still count.
            return false;
        }
    }
}
