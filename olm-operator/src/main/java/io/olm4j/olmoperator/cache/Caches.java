package io.olm4j.olmoperator.cache;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.controller.Cache;
import io.olm4j.controller.ControllerRuntime;
import io.olm4j.controller.PolicyCache;
import io.olm4j.csv.CopyMarks;
import io.olm4j.csv.Csv;
import io.olm4j.naming.Labels;
import io.olm4j.naming.Meta;
import io.olm4j.olmoperator.cache.model.ComponentObject;
import io.olm4j.olmoperator.cache.model.Crd;
import io.olm4j.olmoperator.cache.model.ReleaseView;
import io.olm4j.olmoperator.cache.model.SubscriptionView;
import io.olm4j.olmoperator.config.Settings;
import io.olm4j.rbac.Binding;
import io.olm4j.rbac.Grants;
import io.olm4j.rbac.Role;
import io.olm4j.rbac.Rule;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The kinds that more than one reconciler reads, each cut down to the fields that are read. */
@Singleton
public final class Caches {
    private final Cache<Csv> csvs;
    private final Cache<SubscriptionView> subscriptions;
    private final Cache<ReleaseView> releases;
    private final PolicyCache policies;
    private final Cache<Meta> serviceAccounts;
    private final Cache<Crd> crds;
    private final Cache<ComponentObject> apiServices;
    private final Cache<ComponentObject> deployments;
    private final Cache<ComponentObject> services;
    private final Cache<Role> roles;
    private final Cache<Role> clusterRoles;
    private final Cache<Binding> roleBindings;
    private final Cache<Binding> clusterRoleBindings;
    private final Cache<Binding>.Index<String> roleBindingsBySubject;
    private final Cache<Binding>.Index<String> clusterRoleBindingsBySubject;

    Caches(ControllerRuntime cluster, Settings settings) {
        csvs = cluster.watch(Kind.CSV)
                .withoutLabel(Labels.COPIED_FROM)
                .as(object ->
                        isLiveCopy(object) || !settings.watches(Key.of(object).namespace())
                                ? null
                                : Csv.of(object, cluster::read));
        subscriptions = cluster.watch(Kind.SUBSCRIPTION).as(SubscriptionView::of);
        releases = cluster.watch(Kind.RELEASE).as(ReleaseView::of);
        policies = new PolicyCache(cluster);
        serviceAccounts = cluster.watch(Kind.SERVICE_ACCOUNT).metadataOnly().as(Meta::of);
        crds = cluster.watch(Kind.CRD).as(Crd::of);
        apiServices = cluster.watch(Kind.API_SERVICE).as(ComponentObject::of);
        deployments =
                cluster.watch(Kind.DEPLOYMENT).withLabel(Labels.MANAGED, "true").as(ComponentObject::of);
        services = cluster.watch(Kind.SERVICE).withLabel(Labels.MANAGED, "true").as(ComponentObject::of);
        // Any role may grant what an operator needs, so these four cannot be narrowed by label.
        roles = cluster.watch(Kind.ROLE).as(Role::of);
        clusterRoles = cluster.watch(Kind.CLUSTER_ROLE).as(Role::of);
        roleBindings = cluster.watch(Kind.ROLE_BINDING).as(Binding::of);
        clusterRoleBindings = cluster.watch(Kind.CLUSTER_ROLE_BINDING).as(Binding::of);
        roleBindingsBySubject = roleBindings.index(Binding::identities);
        clusterRoleBindingsBySubject = clusterRoleBindings.index(Binding::identities);
    }

    /** Originals only, and only those of the watched namespaces. */
    public Cache<Csv> csvs() {
        return csvs;
    }

    public Cache<SubscriptionView> subscriptions() {
        return subscriptions;
    }

    public Cache<ReleaseView> releases() {
        return releases;
    }

    public PolicyCache policies() {
        return policies;
    }

    public Cache<Meta> serviceAccounts() {
        return serviceAccounts;
    }

    public Cache<Crd> crds() {
        return crds;
    }

    public Cache<ComponentObject> apiServices() {
        return apiServices;
    }

    /** Those with the managed label. */
    public Cache<ComponentObject> deployments() {
        return deployments;
    }

    /** Those with the managed label. */
    public Cache<ComponentObject> services() {
        return services;
    }

    public Cache<Role> roles() {
        return roles;
    }

    public Cache<Role> clusterRoles() {
        return clusterRoles;
    }

    public Cache<Binding> roleBindings() {
        return roleBindings;
    }

    public Cache<Binding> clusterRoleBindings() {
        return clusterRoleBindings;
    }

    /** What RBAC lets a ServiceAccount do in a namespace; with an empty namespace, what it may do everywhere. */
    public Grants grants(Key account, String namespace) {
        return grants(account, namespace, _ -> true);
    }

    /** The same, through only those bindings that count. */
    public Grants grants(Key account, String namespace, Predicate<Binding> counts) {
        return new Grants(Binding.identitiesOf(account).stream()
                .flatMap(identity -> Stream.concat(
                        clusterRoleBindingsBySubject.get(identity).stream(),
                        roleBindingsBySubject.get(identity).stream()
                                .filter(binding ->
                                        binding.meta().key().namespace().equals(namespace))))
                .filter(counts)
                .flatMap(binding -> rulesOf(binding).stream())
                .toList());
    }

    /** A manifest that was exported from another namespace counts as a copy, but has our finalizer to be released. */
    private static boolean isLiveCopy(ObjectNode csv) {
        return CopyMarks.isCopy(csv) && !csv.path("metadata").has("deletionTimestamp");
    }

    private List<Rule> rulesOf(Binding binding) {
        Key role = binding.role();
        return (role.namespace().isEmpty() ? clusterRoles : roles)
                .get(role)
                .map(Role::rules)
                .orElse(List.of());
    }
}
