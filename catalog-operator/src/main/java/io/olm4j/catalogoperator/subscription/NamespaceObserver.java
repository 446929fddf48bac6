package io.olm4j.catalogoperator.subscription;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.olm4j.api.Key;
import io.olm4j.api.catalogsource.CatalogSource;
import io.olm4j.api.installplan.InstallPlan;
import io.olm4j.api.installplan.InstallPlanPhase;
import io.olm4j.api.operatorgroup.OperatorGroup;
import io.olm4j.api.subscription.Subscription;
import io.olm4j.api.subscription.SubscriptionConditions;
import io.olm4j.catalog.CatalogContent;
import io.olm4j.catalog.CatalogKey;
import io.olm4j.catalogoperator.bundle.ImageVerifier;
import io.olm4j.catalogoperator.cache.Caches;
import io.olm4j.catalogoperator.catalog.Catalogs;
import io.olm4j.catalogoperator.catalog.model.CatalogState;
import io.olm4j.catalogoperator.catalogsource.pod.CatalogSourceSpecs;
import io.olm4j.catalogoperator.config.Settings;
import io.olm4j.catalogoperator.subscription.planning.NamespaceSnapshot;
import io.olm4j.catalogoperator.subscription.planning.ServingCsv;
import io.olm4j.catalogoperator.subscription.planning.VisibleCatalog;
import io.olm4j.controller.Cache;
import io.olm4j.controller.ReconcileTriggers;
import io.olm4j.policy.ImageRules;
import io.olm4j.policy.Policies;
import io.olm4j.release.InstalledCsv;
import io.olm4j.resolution.CatalogIndex;
import io.olm4j.resolution.CatalogView;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes snapshots of namespaces from the caches, and knows which namespaces a change concerns. */
@Singleton
final class NamespaceObserver {

    private static final String EVERY_NAMESPACE = "";

    private final Cache<Subscription> subscriptions;
    private final Cache<Subscription>.Index<Boolean> unsettled;
    private final Cache<OperatorGroup>.Index<String> groupsByTarget;
    private final Cache<InstalledCsv> csvs;
    private final Caches caches;
    private final Catalogs catalogs;
    private final ImageVerifier verifier;
    private final String globalNamespace;
    private final Map<CatalogKey, CatalogIndex> indexes = new ConcurrentHashMap<>();

    NamespaceObserver(Caches caches, Catalogs catalogs, ImageVerifier verifier, Settings settings) {
        this.verifier = verifier;
        this.subscriptions = caches.subscriptions();
        this.unsettled =
                subscriptions.index(subscription -> isUnsettled(subscription) ? List.of(true) : List.<Boolean>of());
        this.groupsByTarget =
                caches.operatorGroups().index(group -> group.status().namespaces());
        this.csvs = caches.csvs();
        this.caches = caches;
        this.catalogs = catalogs;
        this.globalNamespace = settings.globalNamespace();
    }

    /** The key under which all of a namespace's Subscriptions are reconciled together. */
    static Key keyOf(String namespace) {
        return Key.clusterScoped(namespace);
    }

    void watch(ReconcileTriggers<Subscription> triggers) {
        triggers.on(subscriptions, (key, _) -> List.of(keyOf(key.namespace())));
        triggers.on(caches.installPlans(), (key, _) -> List.of(keyOf(key.namespace())));
        triggers.on(csvs, (key, _) -> ifSubscribed(key.namespace()));
        triggers.on(caches.operatorGroups(), (key, _) -> ifSubscribed(key.namespace()));
        triggers.on(caches.catalogSources(), (key, _) -> viewersOf(key.namespace()));
        caches.policies().onChange(namespace -> ifSubscribed(namespace).forEach(triggers::fire));
        csvs.onChange((_, before, after) -> {
            if (ServingCsv.counts(before) != ServingCsv.counts(after)) {
                waiting().forEach(triggers::fire);
            }
        });
        caches.operatorGroups().onChange((_, before, after) -> {
            if (before == null
                    || after == null
                    || !before.status().namespaces().equals(after.status().namespaces())) {
                waiting().forEach(triggers::fire);
            }
        });
        caches.releases().onChange((key, before, after) -> {
            if (before == null || after == null || !before.status().equals(after.status())) {
                ifSubscribed(key.namespace()).forEach(triggers::fire);
            }
        });
        catalogs.onChange(catalog -> {
            indexes.computeIfPresent(
                    catalog, (_, index) -> isOf(index, catalogs.state(catalog).content()) ? index : null);
            viewersOf(catalog.namespace()).forEach(triggers::fire);
        });
    }

    int subscriptionCount() {
        return subscriptions.keys().size();
    }

    NamespaceSnapshot snapshot(String namespace) {
        // Plans before ClusterServiceVersions: whatever a plan says it has created must be in the snapshot.
        List<InstallPlan> plans = living(caches.installPlans().inNamespace(namespace));
        List<Subscription> subscribers = living(subscriptions.inNamespace(namespace));
        List<OperatorGroup> groups = caches.operatorGroups().inNamespace(namespace);
        Policies policies = caches.policies().of(namespace);
        List<VisibleCatalog> visible = Stream.of(
                        namespace, NamespaceSnapshot.seesGlobalCatalogs(groups) ? globalNamespace : namespace)
                .distinct()
                .sorted()
                .flatMap(home -> caches.catalogSources().inNamespace(home).stream())
                .map(source -> visible(source, policies.images()))
                .toList();
        return new NamespaceSnapshot(
                namespace,
                subscribers,
                groups,
                plans,
                csvs.inNamespace(namespace),
                caches.releases().inNamespace(namespace),
                serving(namespace),
                visible,
                policies);
    }

    /** By their groups, which say so before the olm-operator has admitted them or made their copies. */
    private List<ServingCsv> serving(String namespace) {
        return Stream.of(EVERY_NAMESPACE, namespace)
                .flatMap(target -> groupsByTarget.keys(target).stream())
                .map(Key::namespace)
                .distinct()
                .filter(home -> !home.equals(namespace))
                .flatMap(home -> csvs.inNamespace(home).stream()
                        .filter(ServingCsv::counts)
                        .map(csv -> new ServingCsv(home, csv)))
                .toList();
    }

    /** The namespaces in which an operator that comes or goes elsewhere could end a wait. */
    private List<Key> waiting() {
        return unsettled.keys(true).stream()
                .map(key -> keyOf(key.namespace()))
                .distinct()
                .toList();
    }

    private static boolean isUnsettled(Subscription subscription) {
        return Stream.of(
                                SubscriptionConditions.RESOLUTION_FAILED,
                                SubscriptionConditions.UPGRADE_HELD,
                                SubscriptionConditions.UNPACK_FAILED)
                        .anyMatch(type -> SubscriptionConditions.find(subscription.status(), type)
                                .isPresent())
                || SubscriptionConditions.find(subscription.status(), SubscriptionConditions.PLAN_PENDING)
                        .filter(pending -> pending.message() != null
                                || InstallPlanPhase.REQUIRES_APPROVAL.toString().equals(pending.reason()))
                        .isPresent();
    }

    /** The Subscription as it is now if only its metadata has changed since, as when the olm-operator labels it. */
    Subscription relabelled(Subscription seen) {
        ObjectMeta metadata = seen.getMetadata();
        return subscriptions
                .get(metadata.getNamespace(), metadata.getName())
                .filter(now -> now.getMetadata().getUid().equals(metadata.getUid())
                        && now.spec().equals(seen.spec())
                        && now.status().equals(seen.status()))
                .orElse(seen);
    }

    private VisibleCatalog visible(CatalogSource source, ImageRules rules) {
        ObjectMeta metadata = source.getMetadata();
        CatalogKey key = new CatalogKey(metadata.getNamespace(), metadata.getName());
        CatalogState state = catalogs.state(key);
        CatalogContent content = state.content();
        CatalogIndex index = content == null
                ? null
                : indexes.compute(
                        key, (_, old) -> old != null && isOf(old, content) ? old : new CatalogIndex(key, content));
        int priority =
                Math.clamp(requireNonNullElse(source.spec().priority(), 0L), Integer.MIN_VALUE, Integer.MAX_VALUE);
        String problem = requireNonNullElse(state.problem(), "it has not been read yet");
        boolean tried = content != null || state.problem() != null;
        Optional<String> refusal = content == null ? Optional.empty() : refusal(source, state.images(), rules);
        CatalogView view = new CatalogView(key, priority, refusal.isPresent() ? null : index, refusal.orElse(problem));
        return new VisibleCatalog(view, metadata.getUid(), state.healthy(), tried, refusal.isPresent());
    }

    /** A global catalog's pod follows the policies of its own namespace, and this one's may ask for more. */
    private Optional<String> refusal(CatalogSource source, Set<String> digests, ImageRules rules) {
        String image = CatalogSourceSpecs.image(source);
        if (rules.keys().isEmpty()) {
            return Optional.empty();
        }
        ImageRules asPulled = new ImageRules(
                rules.keys(),
                caches.policies()
                        .of(source.getMetadata().getNamespace())
                        .images()
                        .mirrors());
        return (digests.isEmpty() ? Set.of("") : digests)
                .stream()
                        .sorted()
                        .flatMap(digest -> verifier.refusal(source, image, digest, asPulled).stream())
                        .findFirst();
    }

    @SuppressWarnings("ReferenceEquality") // Unchanged content stays the same instance, and is large.
    private static boolean isOf(CatalogIndex index, @Nullable CatalogContent content) {
        return index.content() == content;
    }

    private List<Key> viewersOf(String catalogNamespace) {
        return catalogNamespace.equals(globalNamespace)
                ? subscriptions.keys().stream()
                        .map(key -> keyOf(key.namespace()))
                        .distinct()
                        .toList()
                : ifSubscribed(catalogNamespace);
    }

    private List<Key> ifSubscribed(String namespace) {
        return subscriptions.keysIn(namespace).isEmpty() ? List.of() : List.of(keyOf(namespace));
    }

    private static <T extends HasMetadata> List<T> living(List<T> objects) {
        return objects.stream().filter(object -> !object.isMarkedForDeletion()).toList();
    }
}
