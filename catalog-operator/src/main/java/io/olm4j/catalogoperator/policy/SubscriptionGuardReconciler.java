package io.olm4j.catalogoperator.policy;

import static io.olm4j.json.JsonTrees.object;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.api.operatorgroup.OperatorGroup;
import io.olm4j.catalogoperator.cache.Caches;
import io.olm4j.catalogoperator.config.Settings;
import io.olm4j.catalogoperator.installplan.checks.OperatorGroupCheck;
import io.olm4j.catalogoperator.policy.model.SubscriptionGuard;
import io.olm4j.controller.Cache;
import io.olm4j.controller.CacheReconciler;
import io.olm4j.controller.ControllerRuntime;
import io.olm4j.controller.ReconcileTriggers;
import io.olm4j.controller.Requeue;
import io.olm4j.json.JsonTrees;
import io.olm4j.naming.Names;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Keeps the {@link SubscriptionGuard} in step with the OperatorGroups and InstallPolicies. */
@Singleton
@ControllerConfiguration(name = "subscription-guard")
final class SubscriptionGuardReconciler extends CacheReconciler<OperatorGroup> {
    private static final Key GUARD = Key.clusterScoped(Names.SUBSCRIPTION_GUARD);

    /** It owns the guard, which so goes with olm4j however that is removed. */
    private static final Key OWN_ROLE = Key.clusterScoped("system:controller:catalog-operator");

    private final ControllerRuntime cluster;
    private final Caches caches;
    private final Cache<ObjectNode> policy;
    private final Cache<ObjectNode> binding;

    SubscriptionGuardReconciler(ControllerRuntime cluster, Caches caches, Settings settings) {
        super(cluster, OperatorGroup::new, settings.resync());
        this.cluster = cluster;
        this.caches = caches;
        policy = cluster.watch(Kind.ADMISSION_POLICY).named(GUARD.name()).as(object -> object);
        binding =
                cluster.watch(Kind.ADMISSION_POLICY_BINDING).named(GUARD.name()).as(object -> object);
    }

    @Override
    protected void watch(ReconcileTriggers<OperatorGroup> triggers) {
        triggers.on(policy);
        triggers.on(binding);
        triggers.on(caches.policies().all(), (_, _) -> List.of(GUARD));
        triggers.on(caches.operatorGroups(), (_, _) -> List.of(GUARD));
        cluster.whenLeading(() -> triggers.fire(GUARD));
    }

    @Override
    protected Requeue reconcile(Key key) {
        Map<String, Boolean> limited = new TreeMap<>();
        caches.operatorGroups()
                .all()
                .forEach(group -> limited.merge(
                        group.getMetadata().getNamespace(),
                        OperatorGroupCheck.account(group).isPresent(),
                        Boolean::logicalAnd));
        limited.values().removeIf(Boolean.FALSE::equals);
        ensure(
                policy,
                new SubscriptionGuard(
                                List.copyOf(limited.keySet()),
                                caches.policies().all().all())
                        .policySpec());
        ensure(binding, SubscriptionGuard.bindingSpec());
        return Requeue.RESYNC;
    }

    private void ensure(Cache<ObjectNode> cache, ObjectNode spec) {
        ObjectNode existing = cache.get(GUARD).orElse(null);
        if (existing == null) {
            ObjectNode created = cache.kind().blank(GUARD).set("spec", spec);
            cluster.api()
                    .get(Kind.CLUSTER_ROLE, OWN_ROLE)
                    .ifPresent(role -> JsonTrees.addOwner(
                            created,
                            object(
                                    "apiVersion",
                                    Kind.CLUSTER_ROLE.apiVersion(),
                                    "kind",
                                    Kind.CLUSTER_ROLE.name(),
                                    "name",
                                    OWN_ROLE.name(),
                                    "uid",
                                    JsonTrees.uid(role))));
            cluster.api().create(cache.kind(), created);
        } else if (!JsonTrees.covers(existing.path("spec"), spec)) {
            cluster.api().update(cache.kind(), existing.deepCopy().set("spec", spec));
        }
    }
}
