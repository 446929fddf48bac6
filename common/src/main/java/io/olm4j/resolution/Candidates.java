package io.olm4j.resolution;

import io.olm4j.catalog.CatalogPackage;
import io.olm4j.naming.Annotations;
import io.olm4j.version.Version;
import io.olm4j.version.VersionRange;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the bundles that one Subscription could move to, or says why there are none. */
final class Candidates {

    static final Comparator<Bundle> BY_VERSION =
            Comparator.comparing(bundle -> bundle.version().orElse(Version.of(0, 0, 0)));

    private final SubscriptionRequest request;
    private final Predicate<Bundle> withinPin;

    private Candidates(SubscriptionRequest request, @Nullable VersionRange pin) {
        this.request = request;
        this.withinPin =
                bundle -> pin == null || bundle.version().filter(pin::contains).isPresent();
    }

    static CatalogOffer offer(SubscriptionRequest request, List<CatalogView> catalogs) {
        if (request.paused()) {
            String message = "The annotation " + Annotations.PAUSED + " stops installation and upgrades.";
            return new CatalogOffer(request, List.of(), null, new UpgradeHold(UpgradeHold.Cause.PAUSED, message));
        }
        Bundle.Offered lastGood = request.retreats().rollback();
        if (lastGood != null) {
            return new CatalogOffer(request, List.of(lastGood), MoveDirection.ROLLBACK, null, null);
        }
        VersionRange pin;
        try {
            pin = request.versionPin().isEmpty() ? null : VersionRange.parse(request.versionPin());
        } catch (IllegalArgumentException e) {
            String message = "Set the annotation %s to a version such as 1.2.3 or a range such as <2.0.0. %s"
                    .formatted(Annotations.VERSION, e.getMessage());
            return CatalogOffer.failed(request, new ResolutionFailure(ResolutionFailure.Kind.INVALID, message));
        }
        Candidates candidates = new Candidates(request, pin);
        LostCsv lost = request.lost();
        if (lost != null) {
            return candidates.restoring(lost, catalogs);
        }
        return request.annotationFault().isEmpty()
                ? candidates.fromCatalog(catalogs)
                : new CatalogOffer(
                        request,
                        List.of(),
                        null,
                        new UpgradeHold(UpgradeHold.Cause.INVALID_ANNOTATION, request.annotationFault()));
    }

    /** Repair changes no version. Only one that never ran may be passed over, and only for a newer one. */
    private CatalogOffer restoring(LostCsv lost, List<CatalogView> catalogs) {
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
            return new CatalogOffer(request, named, null, null);
        }
        CatalogOffer afresh = fromCatalog(catalogs);
        Bundle.Offered recorded = lost.recorded();
        if (recorded == null) {
            return afresh.failure() == null
                    ? CatalogOffer.failed(request, NothingFound.lostCsv(request, lost))
                    : afresh;
        }
        List<Bundle.Offered> newer = afresh.bundles().stream()
                .filter(bundle -> lost.neverRan() && BY_VERSION.compare(bundle, recorded) > 0)
                .toList();
        return new CatalogOffer(request, newer.isEmpty() ? List.of(recorded) : newer, null, null);
    }

    private List<Channel> subscribed(List<Channel> channels) {
        return channels.stream()
                .filter(channel -> request.channel().isEmpty() || channel.name().equals(request.channel()))
                .toList();
    }

    private CatalogOffer fromCatalog(List<CatalogView> catalogs) {
        CatalogView catalog = catalogs.stream()
                .filter(view -> view.key().equals(request.catalog()))
                .findFirst()
                .orElse(null);
        if (catalog == null) {
            return CatalogOffer.failed(request, NothingFound.catalog(request, catalogs));
        }
        CatalogIndex index = catalog.index();
        if (index == null) {
            String message = "Waiting for CatalogSource " + catalog.key() + ". " + catalog.unreadClause();
            return CatalogOffer.failed(request, new ResolutionFailure(ResolutionFailure.Kind.CATALOG_UNREAD, message));
        }
        CatalogPackage catalogPackage = index.content().packages().get(request.packageName());
        if (catalogPackage == null) {
            return CatalogOffer.failed(
                    request,
                    catalog.leftOutClause(request.packageName())
                            .map(cause -> new ResolutionFailure(ResolutionFailure.Kind.INVALID, cause))
                            .orElseGet(() -> NothingFound.inCatalog(request, index, catalogs)));
        }
        List<Channel> channels = subscribed(index.channels(catalogPackage));
        return channels.isEmpty()
                ? CatalogOffer.failed(request, NothingFound.channel(request, catalogPackage))
                : fromChannels(channels, index.channels(catalogPackage));
    }

    private CatalogOffer fromChannels(List<Channel> channels, List<Channel> ofPackage) {
        List<Bundle.Offered> entries =
                channels.stream().flatMap(channel -> channel.entries().stream()).toList();
        Bundle.Installed installed = request.installed();
        // A manifest whose pin has moved on from its startingCSV must give the pinned version in a new cluster too.
        boolean outgrown = entries.stream()
                .anyMatch(bundle -> bundle.name().equals(request.startingCsv()) && !withinPin.test(bundle));
        if (installed == null
                && request.lost() == null
                && !request.startingCsv().isEmpty()
                && !outgrown) {
            return starting(entries);
        }
        for (Channel channel : channels) {
            if (channel.fault() != null) {
                String message = "CatalogSource %s must be corrected: channel %s of package %s %s."
                        .formatted(request.catalog(), channel.name(), request.packageName(), channel.fault());
                return CatalogOffer.failed(request, new ResolutionFailure(ResolutionFailure.Kind.INVALID, message));
            }
        }
        List<Bundle.Offered> ordered =
                channels.stream().flatMap(channel -> channel.ordered().stream()).toList();
        return installed == null
                ? first(ordered, entries)
                : new InstalledMoves(request, installed, withinPin, channels, ofPackage).offer();
    }

    private CatalogOffer starting(List<Bundle.Offered> entries) {
        List<Bundle.Offered> named = entries.stream()
                .filter(bundle -> bundle.name().equals(request.startingCsv()))
                .toList();
        return named.isEmpty()
                ? CatalogOffer.failed(request, NothingFound.startingCsv(request, entries))
                : first(named, named);
    }

    private CatalogOffer first(List<Bundle.Offered> ordered, List<Bundle.Offered> entries) {
        List<Bundle.Offered> allowed = ordered.stream().filter(withinPin).toList();
        if (allowed.isEmpty()) {
            // Only skipped entries can be left, and a user who pins one of those means it.
            allowed = entries.stream()
                    .filter(withinPin)
                    .sorted(BY_VERSION.reversed())
                    .toList();
        }
        return allowed.isEmpty()
                ? CatalogOffer.failed(request, NothingFound.withinPin(request, entries))
                : new CatalogOffer(request, allowed, null, null);
    }
}
