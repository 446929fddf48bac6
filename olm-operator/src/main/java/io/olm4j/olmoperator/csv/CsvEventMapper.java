package io.olm4j.olmoperator.csv;

import io.olm4j.api.Key;
import io.olm4j.api.csv.ClusterServiceVersion;
import io.olm4j.api.csv.ClusterServiceVersionSpec;
import io.olm4j.api.csv.CsvPhase;
import io.olm4j.controller.Cache;
import io.olm4j.controller.ReconcileTriggers;
import io.olm4j.csv.Csv;
import io.olm4j.csv.ServingDeployment;
import io.olm4j.naming.Meta;
import io.olm4j.olmoperator.cache.Caches;
import io.olm4j.olmoperator.operatorcondition.OperatorConditions;
import io.olm4j.olmoperator.operatorgroup.OperatorGroups;
import io.olm4j.rbac.Binding;
import io.olm4j.rbac.Role;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Says which ClusterServiceVersions a change concerns. Installing one operator leaves the running ones asleep. */
@Singleton
final class CsvEventMapper {
    private final Caches caches;
    private final Cache<Csv> csvs;
    private final ComponentCaches components;
    private final SuppliedClusterObjects supplies;
    private final OperatorGroups groups;
    private final OperatorConditions conditions;

    CsvEventMapper(
            Caches caches,
            ComponentCaches components,
            SuppliedClusterObjects supplies,
            OperatorGroups groups,
            OperatorConditions conditions) {
        this.caches = caches;
        this.csvs = caches.csvs();
        this.components = components;
        this.supplies = supplies;
        this.groups = groups;
        this.conditions = conditions;
    }

    void register(ReconcileTriggers<ClusterServiceVersion> triggers) {
        triggers.on(
                csvs,
                (key, csv) -> keys(
                        csvs.inNamespace(key.namespace()),
                        peer -> !peer.isIn(CsvPhase.SUCCEEDED)
                                || peer.name().equals(csv.replaces())
                                || peer.replaces().equals(key.name())));
        triggers.on(csvs);
        triggers.on(
                conditions.cache(),
                (key, _) -> keys(
                        csvs.inNamespace(key.namespace()), csv -> csv.replaces().equals(key.name())));
        groups.onChangeFor(triggers::fire);
        caches.policies().onChange(namespace -> csvs.keysIn(namespace).forEach(triggers::fire));
        triggers.on(
                caches.subscriptions(),
                (key, subscription) -> subscription.changesDeployments() ? csvs.keysIn(key.namespace()) : List.of());
        triggers.on(
                caches.releases(),
                (key, release) -> Stream.concat(
                                release.csvs().stream()
                                        .map(csv -> new Key(key.namespace(), csv))
                                        .filter(_ -> !release.overrides().isEmpty()),
                                release.priorityClasses().stream()
                                        .flatMap(name ->
                                                supplies.priorityClasses().get(Key.clusterScoped(name)).stream())
                                        .flatMap(meta -> owners(meta).stream()))
                        .toList());
        triggers.on(caches.crds(), (key, _) -> keys(csvs.all(), csv -> needsCrd(csv.spec(), key.name())));
        triggers.on(caches.apiServices(), (key, _) -> keys(csvs.all(), csv -> needsApi(csv.spec(), key.name())));
        triggers.on(
                caches.serviceAccounts(),
                (key, _) -> keys(
                        csvs.inNamespace(key.namespace()),
                        csv -> lacksSomething(csv) || needsAccount(csv.spec(), key.name())));
        components.caches().forEach(cache -> triggers.on(cache, (_, component) -> owners(component.meta())));
        triggers.on(supplies.priorityClasses(), (_, meta) -> owners(meta));
        for (Cache<Role> roles : List.of(caches.roles(), caches.clusterRoles())) {
            onRights(triggers, roles, Role::meta, Role::rules);
        }
        for (Cache<Binding> bindings : List.of(caches.roleBindings(), caches.clusterRoleBindings())) {
            onRights(
                    triggers,
                    bindings,
                    Binding::meta,
                    binding -> binding.subjects().stream()
                            .map(subject -> List.of(binding.role(), subject))
                            .toList());
        }
    }

    /** More rights concern only those who lack something. Fewer rights concern everybody. */
    private <T> void onRights(
            ReconcileTriggers<ClusterServiceVersion> triggers,
            Cache<T> cache,
            Function<T, Meta> meta,
            Function<T, List<?>> rights) {
        triggers.on(
                cache,
                (key, value) -> key.namespace().isEmpty()
                        ? meta
                                .apply(value)
                                .labelledCsv()
                                .filter(owner -> csvs.get(owner).isEmpty())
                                .stream()
                                .toList()
                        : List.of());
        cache.onChange((key, before, after) -> {
            boolean lost = before != null
                    && (after == null || !Set.copyOf(rights.apply(after)).containsAll(rights.apply(before)));
            boolean everywhere =
                    key.namespace().isEmpty() || key.namespace().equals(ServingDeployment.SYSTEM_NAMESPACE);
            keys(everywhere ? csvs.all() : csvs.inNamespace(key.namespace()), csv -> lost || lacksSomething(csv))
                    .forEach(triggers::fire);
        });
    }

    private static boolean lacksSomething(Csv csv) {
        return csv.status().phase() == null || csv.isIn(CsvPhase.PENDING) || csv.isIn(CsvPhase.FAILED);
    }

    private static boolean needsCrd(ClusterServiceVersionSpec spec, String name) {
        return Stream.concat(spec.ownedCrds().stream(), spec.requiredCrds().stream())
                .anyMatch(crd -> name.equals(crd.name()));
    }

    private static boolean needsApi(ClusterServiceVersionSpec spec, String name) {
        return Stream.concat(spec.ownedApiServices().stream(), spec.requiredApiServices().stream())
                        .anyMatch(api -> name.equals(api.apiServiceName()))
                || spec.nativeAPIs().stream().anyMatch(api -> name.equals(api.version() + "." + api.group()));
    }

    private static boolean needsAccount(ClusterServiceVersionSpec spec, String name) {
        return Stream.concat(spec.install().permissions().stream(), spec.install().clusterPermissions().stream())
                .anyMatch(permission -> name.equals(permission.serviceAccountName()));
    }

    private static List<Key> owners(Meta meta) {
        return Stream.concat(meta.labelledCsv().stream(), meta.owningCsvs().stream())
                .toList();
    }

    private static List<Key> keys(List<Csv> candidates, Predicate<Csv> test) {
        return candidates.stream().filter(test).map(Csv::key).toList();
    }
}
