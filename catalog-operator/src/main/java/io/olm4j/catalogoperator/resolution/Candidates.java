package io.olm4j.catalogoperator.resolution;

import io.olm4j.catalogoperator.catalog.model.CatalogEntry;
import io.olm4j.catalogoperator.catalog.model.CatalogPackage;
import io.olm4j.naming.Annotations;
import io.olm4j.version.Version;
import io.olm4j.version.VersionRange;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the bundles that one Subscription could move to, or says why there are none. */
final class Candidates {

    static final Comparator<Bundle> BY_VERSION =
            Comparator.comparing(bundle -> bundle.version().orElse(Version.of(0, 0, 0)));

    private final Request request;
    private final Predicate<Bundle> withinPin;

    private Candidates(Request request, @Nullable VersionRange pin) {
        this.request = request;
        this.withinPin =
                bundle -> pin == null || bundle.version().filter(pin::contains).isPresent();
    }

    static Offer offer(Request request, List<CatalogView> catalogs) {
        if (request.paused()) {
            String message = "The annotation " + Annotations.PAUSED + " stops installation and upgrades.";
            return new Offer(request, List.of(), null, new Hold(Hold.Cause.PAUSED, message));
        }
        VersionRange pin;
        try {
            pin = request.versionPin().isEmpty() ? null : VersionRange.parse(request.versionPin());
        } catch (IllegalArgumentException e) {
            String message = "Set the annotation %s to a version such as 1.2.3 or a range such as <2.0.0. %s"
                    .formatted(Annotations.VERSION, e.getMessage());
            return Offer.failed(request, new Failure(Failure.Kind.INVALID, message));
        }
        Candidates candidates = new Candidates(request, pin);
        LostCsv lost = request.lost();
        return lost == null ? candidates.fromCatalog(catalogs) : candidates.restoring(lost, catalogs);
    }

    /** Repair changes no version. Only one that never ran may be passed over, and only for a newer one. */
    private Offer restoring(LostCsv lost, List<CatalogView> catalogs) {
        List<Bundle.Offered> named = catalogs.stream()
                .filter(view -> view.key().equals(request.catalog()))
                .flatMap(view -> Stream.ofNullable(view.index()))
                .flatMap(index -> Stream.ofNullable(index.content().packages().get(request.packageName()))
                        .map(index::channels))
                .flatMap(channels -> subscribed(channels).stream())
                .flatMap(channel -> channel.entries().stream())
                .filter(bundle -> bundle.name().equals(lost.name()))
                .toList();
        if (!named.isEmpty()) {
            return new Offer(request, named, null, null);
        }
        Offer afresh = fromCatalog(catalogs);
        Bundle.Offered recorded = lost.recorded();
        if (recorded == null) {
            return afresh.failure() == null ? Offer.failed(request, NothingFound.lostCsv(request, lost)) : afresh;
        }
        List<Bundle.Offered> newer = afresh.bundles().stream()
                .filter(bundle -> lost.neverRan() && BY_VERSION.compare(bundle, recorded) > 0)
                .toList();
        return new Offer(request, newer.isEmpty() ? List.of(recorded) : newer, null, null);
    }

    private List<Channel> subscribed(List<Channel> channels) {
        return channels.stream()
                .filter(channel -> request.channel().isEmpty() || channel.name().equals(request.channel()))
                .toList();
    }

    private Offer fromCatalog(List<CatalogView> catalogs) {
        CatalogView catalog = catalogs.stream()
                .filter(view -> view.key().equals(request.catalog()))
                .findFirst()
                .orElse(null);
        if (catalog == null) {
            return Offer.failed(request, NothingFound.catalog(request, catalogs));
        }
        CatalogIndex index = catalog.index();
        if (index == null) {
            String message = "Waiting for CatalogSource " + catalog.key() + ". " + catalog.unreadClause();
            return Offer.failed(request, new Failure(Failure.Kind.CATALOG_UNREAD, message));
        }
        CatalogPackage catalogPackage = index.content().packages().get(request.packageName());
        if (catalogPackage == null) {
            return Offer.failed(request, NothingFound.inCatalog(request, index, catalogs));
        }
        List<Channel> channels = subscribed(index.channels(catalogPackage));
        return channels.isEmpty()
                ? Offer.failed(request, NothingFound.channel(request, catalogPackage))
                : fromChannels(channels, index.channels(catalogPackage));
    }

    private Offer fromChannels(List<Channel> channels, List<Channel> ofPackage) {
        List<Bundle.Offered> entries =
                channels.stream().flatMap(channel -> channel.entries().stream()).toList();
        Bundle.Installed installed = request.installed();
        if (installed == null
                && request.lost() == null
                && !request.startingCsv().isEmpty()) {
            return starting(entries);
        }
        for (Channel channel : channels) {
            if (channel.fault() != null) {
                String message = "CatalogSource %s must be corrected: channel %s of package %s %s."
                        .formatted(request.catalog(), channel.name(), request.packageName(), channel.fault());
                return Offer.failed(request, new Failure(Failure.Kind.INVALID, message));
            }
        }
        List<Bundle.Offered> ordered =
                channels.stream().flatMap(channel -> channel.ordered().stream()).toList();
        return installed == null
                ? first(ordered, entries)
                : upgrades(
                        installed,
                        notBehind(installed, channels),
                        new UpgradePaths(request, installed, channels, ofPackage));
    }

    /** An older entry's open-ended {@code skipRange} would otherwise lead back to it, and round again without end. */
    private static List<Bundle.Offered> notBehind(Bundle installed, List<Channel> channels) {
        Set<String> behind = channels.stream()
                .flatMap(channel ->
                        channel.ordered().stream().map(Bundle::name).dropWhile(name -> !name.equals(installed.name())))
                .collect(Collectors.toSet());
        return channels.stream()
                .flatMap(channel -> channel.ordered().stream())
                .filter(bundle -> !behind.contains(bundle.name()))
                .toList();
    }

    private Offer starting(List<Bundle.Offered> entries) {
        List<Bundle.Offered> named = entries.stream()
                .filter(bundle -> bundle.name().equals(request.startingCsv()))
                .toList();
        return named.isEmpty()
                ? Offer.failed(request, NothingFound.startingCsv(request, entries))
                : first(named, named);
    }

    private Offer first(List<Bundle.Offered> ordered, List<Bundle.Offered> entries) {
        List<Bundle.Offered> allowed = ordered.stream().filter(withinPin).toList();
        if (allowed.isEmpty()) {
            // Only skipped entries can be left, and a user who pins one of those means it.
            allowed = entries.stream()
                    .filter(withinPin)
                    .sorted(BY_VERSION.reversed())
                    .toList();
        }
        return allowed.isEmpty()
                ? Offer.failed(request, NothingFound.withinPin(request, entries))
                : new Offer(request, allowed, null, null);
    }

    private Offer upgrades(Bundle.Installed installed, List<Bundle.Offered> ordered, UpgradePaths paths) {
        if (!withinPin.test(installed)) {
            return Offer.failed(request, NothingFound.pinExcludesInstalled(request, installed));
        }
        Bundle lastWorking = request.lastWorking();
        List<Bundle.Offered> upgrades = ordered.stream()
                .filter(bundle -> hasEdge(installed, bundle) && (lastWorking == null || hasEdge(lastWorking, bundle)))
                .filter(withinPin)
                .sorted(Comparator.comparing(bundle -> !bundle.name().equals(request.startingCsv())))
                .toList();
        Optional<Hold> hold = ordered.stream()
                .filter(bundle -> !withinPin.test(bundle) && BY_VERSION.compare(bundle, installed) > 0)
                .findFirst()
                .map(newer -> new Hold(
                        Hold.Cause.PINNED,
                        "%s is available, but the annotation %s allows only %s."
                                .formatted(newer.name(), Annotations.VERSION, request.versionPin())));
        boolean stranded = lastWorking == null && ordered.stream().noneMatch(bundle -> hasEdge(installed, bundle));
        return new Offer(
                request,
                upgrades,
                null,
                hold.or(() -> stranded ? paths.missing(ordered) : Optional.empty())
                        .orElse(null));
    }

    private static boolean hasEdge(Bundle from, Bundle.Offered to) {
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
