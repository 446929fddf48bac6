package io.olm4j.catalogoperator.preview;

import io.olm4j.catalog.CatalogContent;
import io.olm4j.catalog.CatalogEntry;
import io.olm4j.catalog.CatalogKey;
import io.olm4j.resolution.Bundle;
import io.olm4j.resolution.BundleProperties;
import io.olm4j.resolution.CatalogIndex;
import io.olm4j.resolution.CatalogView;
import io.olm4j.resolution.Resolution;
import io.olm4j.resolution.ResolutionFailure;
import io.olm4j.resolution.ResolutionProblem;
import io.olm4j.resolution.Resolver;
import io.olm4j.resolution.RollbackTargets;
import io.olm4j.resolution.SubscriptionRequest;
import io.olm4j.resolution.UpgradeHold;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The plans that a Subscription would go through in an otherwise empty namespace, if each succeeded.
 *
 * @param held why it stops short of the channel's head; null if it does not
 * @param failure why it cannot be resolved; null if it can
 */
record InstallForecast(
        List<List<Resolution.Change>> plans,
        @Nullable String held,
        @Nullable String failure) {

    private static final String NAMESPACE = "preview";
    private static final CatalogKey CATALOG = new CatalogKey(NAMESPACE, "catalog");

    /** What the Subscription asks for, and the ClusterServiceVersion that it starts from. Absent text is empty. */
    record Wish(String packageName, String channel, String version, String installed) {}

    static InstallForecast of(CatalogContent content, Wish wish) {
        List<CatalogView> catalogs = List.of(new CatalogView(CATALOG, 0, new CatalogIndex(CATALOG, content), ""));
        String own = wish.packageName();
        Map<String, SubscriptionRequest> requests = new LinkedHashMap<>();
        requests.put(own, request(own, wish.channel(), wish.version(), startingPoint(content, wish)));
        List<List<Resolution.Change>> plans = new ArrayList<>();
        Set<Bundle> seen = new HashSet<>();
        while (true) {
            List<Bundle.Installed> installed = requests.values().stream()
                    .map(SubscriptionRequest::installed)
                    .filter(Objects::nonNull)
                    .toList();
            Resolution resolution = Resolver.resolve(
                    new ResolutionProblem(NAMESPACE, List.copyOf(requests.values()), installed, catalogs));
            List<Resolution.Change> changes = resolution.groups().stream()
                    .flatMap(group -> group.changes().stream())
                    .toList();
            if (changes.isEmpty()) {
                UpgradeHold hold = resolution.holds().get(own);
                ResolutionFailure failure = resolution.failures().get(own);
                return new InstallForecast(
                        plans, hold == null ? null : hold.message(), failure == null ? null : failure.message());
            }
            for (Resolution.Change change : changes) {
                if (!seen.add(change.bundle())) {
                    return new InstallForecast(
                            plans,
                            null,
                            "The upgrades never end: they lead back to "
                                    + change.bundle().name() + ".");
                }
                // A dependency gets a Subscription of its own, which follows the channel that it was found in.
                CatalogEntry entry = change.bundle().entry();
                requests.compute(
                        entry.packageName(),
                        (name, old) -> old == null
                                ? request(name, entry.channel(), "", installed(entry))
                                : request(name, old.channel(), old.versionPin(), installed(entry)));
            }
            plans.add(changes);
        }
    }

    /** The versions that one package goes through. */
    List<String> upgradePath(Wish wish) {
        Stream<String> planned = plans.stream()
                .flatMap(List::stream)
                .map(Resolution.Change::bundle)
                .filter(bundle -> bundle.packageName().equals(wish.packageName()))
                .map(Bundle::name);
        return Stream.concat(Stream.of(wish.installed()).filter(name -> !name.isEmpty()), planned)
                .toList();
    }

    private static SubscriptionRequest request(
            String name, String channel, String pin, Bundle.@Nullable Installed installed) {
        return new SubscriptionRequest(
                name, CATALOG, name, channel, "", installed, null, null, pin, false, "", RollbackTargets.NONE);
    }

    /** One that the catalog no longer has is taken to have the version that its name ends in. */
    private static Bundle.@Nullable Installed startingPoint(CatalogContent content, Wish wish) {
        String name = wish.installed();
        if (name.isEmpty()) {
            return null;
        }
        String version = name.substring(name.indexOf('.') + 1).replaceFirst("^v", "");
        return Stream.ofNullable(content.packages().get(wish.packageName()))
                .flatMap(found -> found.channels().values().stream())
                .flatMap(channel -> channel.entries().stream())
                .filter(entry -> entry.name().equals(name))
                .findFirst()
                .map(InstallForecast::installed)
                .orElseGet(() -> new Bundle.Installed(
                        NAMESPACE, name, version, List.of(BundleProperties.ofPackage(wish.packageName(), version))));
    }

    private static Bundle.Installed installed(CatalogEntry entry) {
        return new Bundle.Installed(NAMESPACE, entry.name(), entry.version(), entry.properties());
    }
}
