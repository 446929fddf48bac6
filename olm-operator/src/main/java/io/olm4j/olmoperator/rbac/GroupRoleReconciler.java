package io.olm4j.olmoperator.rbac;

import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.api.operatorgroup.OperatorGroup;
import io.olm4j.controller.CacheReconciler;
import io.olm4j.controller.ControllerRuntime;
import io.olm4j.controller.ReconcileTriggers;
import io.olm4j.controller.Requeue;
import io.olm4j.controller.ResourceClient;
import io.olm4j.naming.Labels;
import io.olm4j.naming.Meta;
import io.olm4j.olmoperator.cache.BurstThrottle;
import io.olm4j.olmoperator.cache.BurstThrottle.Chore;
import io.olm4j.olmoperator.cache.Caches;
import io.olm4j.olmoperator.config.Settings;
import io.olm4j.olmoperator.operatorgroup.OperatorGroups;
import io.olm4j.olmoperator.operatorgroup.membership.ResolvedGroup;
import io.olm4j.olmoperator.rbac.model.UserRoles;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;

/** Keeps the three ClusterRoles that gather the rights to a group's provided APIs, and removes them with the group. */
@Singleton
@ControllerConfiguration(name = "group-roles")
public class GroupRoleReconciler extends CacheReconciler<OperatorGroup> {
    private final ResourceClient api;
    private final Caches caches;
    private final OperatorGroups groups;
    private final RbacWriter writer;
    private final BurstThrottle rush;
    private final Settings settings;

    GroupRoleReconciler(
            ControllerRuntime cluster,
            Caches caches,
            OperatorGroups groups,
            RbacWriter writer,
            BurstThrottle rush,
            Settings settings) {
        super(cluster, OperatorGroup::new, settings.interval());
        this.api = cluster.api();
        this.caches = caches;
        this.groups = groups;
        this.writer = writer;
        this.rush = rush;
        this.settings = settings;
    }

    @Override
    protected void watch(ReconcileTriggers<OperatorGroup> triggers) {
        triggers.on(groups.cache());
        triggers.on(caches.clusterRoles(), (_, role) -> owningGroup(role.meta()));
        rush.onEnd(Chore.GROUP_ROLES, triggers::fire);
    }

    @Override
    protected Requeue reconcile(Key key) {
        if (!settings.watches(key.namespace())) {
            return Requeue.NEVER;
        }
        Optional<ResolvedGroup> group = groups.cache().get(key);
        if (group.isEmpty()) {
            // By the names, which hold a hash of the key: owner labels could be put on any role.
            UserRoles.keysFor(key)
                    .forEach(role -> writer.find(Kind.CLUSTER_ROLE, role).ifPresent(writer::delete));
            return Requeue.NEVER;
        }
        return rush.delay(Chore.GROUP_ROLES, key).map(Requeue::after).orElseGet(() -> ensureRoles(group.get()));
    }

    private Requeue ensureRoles(ResolvedGroup group) {
        UserRoles.forGroup(group).forEach(role -> writer.ensure(api, role));
        return Requeue.RESYNC;
    }

    private static List<Key> owningGroup(Meta role) {
        return role.label(Labels.OWNER_KIND).equals(Kind.OPERATOR_GROUP.name())
                        && !role.label(Labels.OWNER).isEmpty()
                ? List.of(new Key(role.label(Labels.OWNER_NAMESPACE), role.label(Labels.OWNER)))
                : List.of();
    }
}
