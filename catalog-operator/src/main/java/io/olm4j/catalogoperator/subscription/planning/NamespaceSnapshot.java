package io.olm4j.catalogoperator.subscription.planning;

import static java.util.Objects.requireNonNullElse;

import io.olm4j.api.installplan.InstallPlan;
import io.olm4j.api.operatorgroup.OperatorGroup;
import io.olm4j.api.release.Release;
import io.olm4j.api.release.Revision;
import io.olm4j.api.subscription.Subscription;
import io.olm4j.api.subscription.SubscriptionSpec;
import io.olm4j.catalog.CatalogEntry;
import io.olm4j.catalog.CatalogKey;
import io.olm4j.catalog.CatalogPackage;
import io.olm4j.naming.Annotations;
import io.olm4j.naming.Metadata;
import io.olm4j.policy.Policies;
import io.olm4j.release.InstalledCsv;
import io.olm4j.version.Version;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a namespace holds and sees at one moment.
 *
 * @param catalogs those that it may use, by namespace and then name
 */
public record NamespaceSnapshot(
        String namespace,
        List<Subscription> subscriptions,
        List<OperatorGroup> groups,
        List<InstallPlan> plans,
        List<InstalledCsv> csvs,
        List<Release> releases,
        List<ServingCsv> serving,
        List<VisibleCatalog> catalogs,
        Policies policies) {

    /** Whether the global namespace's catalogs are in view of a namespace with these groups. */
    public static boolean seesGlobalCatalogs(List<OperatorGroup> groups) {
        return groups.stream().noneMatch(group -> Metadata.isTrue(group, Annotations.EXCLUDE_GLOBAL_CATALOGS));
    }

    public Optional<InstallPlan> plan(String name) {
        return plans.stream().filter(plan -> Metadata.name(plan).equals(name)).findFirst();
    }

    public Optional<VisibleCatalog> catalog(CatalogKey key) {
        return catalogs.stream().filter(catalog -> catalog.key().equals(key)).findFirst();
    }

    /** What a Subscription's catalog last said of its package. */
    public Optional<CatalogPackage> packageOf(Subscription subscription) {
        return catalog(catalogOf(subscription))
                .map(catalog -> catalog.view().index())
                .map(index -> index.content().packages().get(subscription.spec().name()));
    }

    /** The entries that a Subscription's channel has, or all of its package's if it names none. */
    Stream<CatalogEntry> entriesOf(Subscription subscription) {
        String wanted = requireNonNullElse(subscription.spec().channel(), "");
        return packageOf(subscription).stream()
                .flatMap(found -> found.channels().values().stream())
                .filter(channel -> wanted.isEmpty() || channel.name().equals(wanted))
                .flatMap(channel -> channel.entries().stream());
    }

    public CatalogKey catalogOf(Subscription subscription) {
        SubscriptionSpec spec = subscription.spec();
        return new CatalogKey(spec.sourceNamespace().isEmpty() ? namespace : spec.sourceNamespace(), spec.source());
    }

    public boolean hasCsv(String name) {
        return csvs.stream().anyMatch(csv -> csv.name().equals(name));
    }

    public boolean failsForward() {
        return groups.size() == 1 && groups.getFirst().spec().failsForward();
    }

    public Optional<Release> releaseOf(String csv) {
        return releases.stream()
                .filter(release -> release.spec().revision(csv).isPresent())
                .findFirst();
    }

    Optional<Revision> revisionOf(String csv) {
        return releaseOf(csv).flatMap(release -> release.spec().revision(csv));
    }

    /** Whether the channel of a Subscription has a higher version than the installed one, whatever may hold that back. */
    public boolean offersNewer(Subscription subscription, @Nullable InstalledCsv installed) {
        SubscriptionSpec spec = subscription.spec();
        Optional<Version> running = Optional.ofNullable(installed).flatMap(csv -> Version.parseLenient(csv.version()));
        String home = requireNonNullElse(spec.sourceNamespace(), "");
        return running.isPresent()
                && catalog(new CatalogKey(home.isEmpty() ? namespace : home, spec.source()))
                        .map(catalog -> catalog.view().index())
                        .map(index -> index.content().packages().get(spec.name()))
                        .map(offered -> offered.channels()
                                .get(
                                        requireNonNullElse(spec.channel(), "").isEmpty()
                                                ? offered.defaultChannel()
                                                : spec.channel()))
                        .stream()
                        .flatMap(channel -> channel.entries().stream())
                        .flatMap(entry -> Version.parseLenient(entry.version()).stream())
                        .anyMatch(version -> version.compareTo(running.get()) > 0);
    }
}
