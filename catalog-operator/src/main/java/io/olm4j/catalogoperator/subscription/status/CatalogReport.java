package io.olm4j.catalogoperator.subscription.status;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectReference;
import io.fabric8.kubernetes.api.model.ObjectReferenceBuilder;
import io.olm4j.api.catalogsource.CatalogSource;
import io.olm4j.api.subscription.Subscription;
import io.olm4j.api.subscription.SubscriptionConditions;
import io.olm4j.api.subscription.SubscriptionStatus.CatalogHealth;
import io.olm4j.catalog.CatalogChannel;
import io.olm4j.catalog.CatalogEntry;
import io.olm4j.catalog.CatalogKey;
import io.olm4j.catalog.CatalogPackage;
import io.olm4j.catalogoperator.subscription.planning.NamespaceSnapshot;
import io.olm4j.catalogoperator.subscription.planning.SubscriptionPosition;
import io.olm4j.catalogoperator.subscription.planning.VisibleCatalog;
import io.olm4j.release.InstalledCsv;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** What a Subscription's status says of the catalogs in view: their health, and their notices of deprecation. */
record CatalogReport(NamespaceSnapshot snapshot, SubscriptionPosition standing, Instant now) {

    private static final String UNHEALTHY = "UnhealthyCatalogSourceFound";
    private static final String PACKAGE_DEPRECATED = "PackageDeprecated";
    private static final String CHANNEL_DEPRECATED = "ChannelDeprecated";
    private static final String BUNDLE_DEPRECATED = "BundleDeprecated";
    private static final String DEPRECATED = "Deprecated";

    List<CatalogHealth> health() {
        return snapshot.catalogs().stream().map(this::healthOf).toList();
    }

    void addHealth(SubscriptionConditionSet conditions) {
        CatalogKey own = snapshot.catalogOf(standing.subscription());
        List<CatalogKey> unhealthy = snapshot.catalogs().stream()
                .filter(catalog -> !healthOf(catalog).healthy())
                .map(VisibleCatalog::key)
                .toList();
        String type = SubscriptionConditions.CATALOGS_UNHEALTHY;
        if (snapshot.catalog(own).isEmpty()) {
            String reason = snapshot.catalogs().isEmpty() ? "NoCatalogSourcesFound" : UNHEALTHY;
            conditions.raise(type, reason, "targeted catalogsource " + own + " missing");
        } else if (unhealthy.contains(own)) {
            conditions.raise(type, UNHEALTHY, "targeted catalogsource " + own + " unhealthy");
        } else if (!unhealthy.isEmpty()) {
            String names = unhealthy.stream().map(CatalogKey::toString).collect(Collectors.joining(", "));
            conditions.raise(type, UNHEALTHY, "unhealthy catalogsources in view: " + names);
        } else {
            conditions.set(type, false, "AllCatalogSourcesHealthy", "all available catalogsources are healthy");
        }
    }

    void addDeprecations(SubscriptionConditionSet conditions) {
        Subscription subscription = standing.subscription();
        if (snapshot.catalog(snapshot.catalogOf(subscription))
                .filter(catalog -> catalog.view().index() == null)
                .isPresent()) {
            List.of(PACKAGE_DEPRECATED, CHANNEL_DEPRECATED, BUNDLE_DEPRECATED, DEPRECATED)
                    .forEach(conditions::keep);
            return;
        }
        Map<String, String> notices = new LinkedHashMap<>();
        Optional<CatalogPackage> offered = snapshot.packageOf(subscription);
        offered.map(CatalogPackage::deprecation)
                .ifPresent(text -> notices.put(
                        PACKAGE_DEPRECATED, "olm.package/" + subscription.spec().name() + ": " + text));
        String channel = requireNonNullElse(subscription.spec().channel(), "");
        offered.map(found -> found.channels().get(channel))
                .map(CatalogChannel::deprecation)
                .ifPresent(text -> notices.put(CHANNEL_DEPRECATED, "olm.channel/" + channel + ": " + text));
        InstalledCsv csv = standing.installed();
        if (csv != null) {
            offered.stream()
                    .flatMap(found -> found.channels().values().stream())
                    .flatMap(any -> any.entries().stream())
                    .filter(entry -> entry.name().equals(csv.name()))
                    .findFirst()
                    .map(CatalogEntry::deprecation)
                    .ifPresent(text -> notices.put(BUNDLE_DEPRECATED, "olm.bundle/" + csv.name() + ": " + text));
        }
        notices.forEach((type, message) -> conditions.raise(type, null, message));
        if (!notices.isEmpty()) {
            conditions.raise(DEPRECATED, null, String.join("; ", notices.values()));
        }
    }

    private CatalogHealth healthOf(VisibleCatalog catalog) {
        return standing.subscription().status().catalogHealth().stream()
                .filter(old -> catalog.uid().equals(old.catalogSourceRef().getUid()) && old.lastUpdated() != null)
                .filter(old -> !catalog.tried() || old.healthy() == catalog.healthy())
                .findFirst()
                .orElseGet(() -> new CatalogHealth(reference(catalog), catalog.healthy(), now));
    }

    private static ObjectReference reference(VisibleCatalog catalog) {
        return new ObjectReferenceBuilder()
                .withApiVersion(HasMetadata.getApiVersion(CatalogSource.class))
                .withKind("CatalogSource")
                .withNamespace(catalog.key().namespace())
                .withName(catalog.key().name())
                .withUid(catalog.uid())
                .build();
    }
}
