package io.olm4j.olmoperator.operatorgroup;

import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.api.csv.ClusterServiceVersionSpec;
import io.olm4j.api.operatorgroup.OperatorGroup;
import io.olm4j.controller.Cache;
import io.olm4j.controller.ControllerRuntime;
import io.olm4j.csv.Csv;
import io.olm4j.naming.Meta;
import io.olm4j.olmoperator.cache.Caches;
import io.olm4j.olmoperator.operatorgroup.membership.CopyScope;
import io.olm4j.olmoperator.operatorgroup.membership.Membership;
import io.olm4j.olmoperator.operatorgroup.membership.OperatorOffer;
import io.olm4j.olmoperator.operatorgroup.membership.OwnedApi;
import io.olm4j.olmoperator.operatorgroup.membership.ResolvedGroup;
import io.olm4j.olmoperator.operatorgroup.membership.TargetNamespaces;
import io.olm4j.rbac.Binding;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The cluster's OperatorGroups, with the namespaces that they target and the operators that they govern. */
@Singleton
public final class OperatorGroups {
    private final Cache<ResolvedGroup> groups;
    private final Cache<ResolvedGroup>.Index<String> byApi;
    private final Cache<ResolvedGroup>.Index<String> byTarget;
    private final Cache<Meta> namespaces;
    private final Cache<Csv> csvs;
    private final Cache<Csv>.Index<String> csvsByApi;
    private final Cache<Csv>.Index<String> csvsByDefinition;
    private final Cache<Csv>.Index<Key> csvsByAccount;

    OperatorGroups(ControllerRuntime cluster, Caches caches) {
        groups = cluster.watch(Kind.OPERATOR_GROUP)
                .as(tree -> ResolvedGroup.of(cluster.read(tree, OperatorGroup.class)));
        byApi = groups.index(ResolvedGroup::providedApis);
        byTarget = groups.index(group -> group.targets().names());
        namespaces = cluster.watch(Kind.NAMESPACE).as(Meta::of);
        csvs = caches.csvs();
        csvsByApi = csvs.index(csv -> OperatorOffer.of(csv.spec()).apis());
        csvsByDefinition = csvs.index(csv -> OwnedApi.allOf(csv.spec()).stream()
                .map(api -> api.definition().name())
                .toList());
        csvsByAccount = csvs.index(csv -> csv.spec().install().permissions().stream()
                .map(permission -> new Key(csv.namespace(), permission.serviceAccountName()))
                .toList());
    }

    public Cache<ResolvedGroup> cache() {
        return groups;
    }

    public Cache<Meta> namespaces() {
        return namespaces;
    }

    /** The ClusterServiceVersion, unless it is on its way out. */
    public Optional<Csv> operator(Key key) {
        return csvs.get(key).filter(csv -> !csv.meta().deleting());
    }

    /** The ClusterServiceVersions of a namespace that are not on their way out. */
    public List<Csv> operatorsIn(String namespace) {
        return csvs.inNamespace(namespace).stream()
                .filter(csv -> !csv.meta().deleting())
                .toList();
    }

    public Membership membership(String namespace, ClusterServiceVersionSpec spec) {
        OperatorOffer offer = OperatorOffer.of(spec);
        // One look at the cache: between two, a group could drop a claim and its rival would seem to have won it.
        synchronized (groups) {
            return Membership.of(offer, groups.inNamespace(namespace), listing(offer.apis()));
        }
    }

    public CopyScope reach(Csv csv) {
        return CopyScope.of(csv, membership(csv.namespace(), csv.spec()), groups.inNamespace(csv.namespace()));
    }

    /** The namespaces in which a change of this group may change an operator's membership. */
    public Set<String> namespacesConcernedBy(ResolvedGroup group) {
        Set<String> concerned = new TreeSet<>(Set.of(group.namespace()));
        group.providedApis().forEach(api -> csvsByApi.keys(api).forEach(csv -> concerned.add(csv.namespace())));
        return concerned;
    }

    /** The operators whose membership a change of this group may change. */
    public List<Key> operatorsConcernedBy(ResolvedGroup group) {
        return namespacesConcernedBy(group).stream()
                .flatMap(namespace -> csvs.keysIn(namespace).stream())
                .toList();
    }

    /** Names each operator that a change of a group concerns. A claim to an API concerns only those that offer it. */
    public void onChangeFor(Consumer<Key> operator) {
        groups.onChange((_, before, after) -> {
            Stream<List<Key>> concerned = before != null && after != null && before.differsOnlyInApis(after)
                    ? before.apisNotSharedWith(after).stream().map(csvsByApi::keys)
                    : Stream.concat(Stream.ofNullable(before), Stream.ofNullable(after))
                            .map(this::operatorsConcernedBy);
            concerned.flatMap(List::stream).distinct().forEach(operator);
        });
    }

    /** The operators that own the CRD or APIService of this name. */
    public List<Key> ownersOf(String definition) {
        return csvsByDefinition.keys(definition);
    }

    /** The operators whose own account, or whose group's, a binding names. */
    public List<Key> operatorsAffectedBy(Binding binding) {
        List<Key> affected = new ArrayList<>();
        for (Binding.Subject subject : binding.subjects()) {
            Key account = new Key(subject.namespace(), subject.name());
            affected.addAll(csvsByAccount.keys(account));
            if (groups.inNamespace(account.namespace()).stream()
                    .anyMatch(group -> group.account().equals(Optional.of(account)))) {
                affected.addAll(csvs.keysIn(account.namespace()));
            }
        }
        return affected;
    }

    /** The groups that serve a namespace, the global ones included. */
    public List<ResolvedGroup> targeting(String namespace) {
        return Stream.concat(byTarget.get(TargetNamespaces.EVERY_NAMESPACE).stream(), byTarget.get(namespace).stream())
                .toList();
    }

    /** The namespaces that a group serves, by name even if it is global. */
    public List<Key> targetsOf(ResolvedGroup group) {
        return group.targets().isAll()
                ? namespaces.keys()
                : group.targets().names().stream().map(Key::clusterScoped).toList();
    }

    /** Whether objects can be created in this namespace. */
    public boolean isActive(String namespace) {
        return namespaces
                .get(Key.clusterScoped(namespace))
                .filter(found -> !found.deleting())
                .isPresent();
    }

    /** The groups that list any of these APIs, in the order of their keys. */
    Collection<ResolvedGroup> listing(Collection<String> apis) {
        TreeMap<Key, ResolvedGroup> found = new TreeMap<>();
        apis.forEach(api -> byApi.get(api).forEach(group -> found.put(group.key(), group)));
        return found.values();
    }
}
