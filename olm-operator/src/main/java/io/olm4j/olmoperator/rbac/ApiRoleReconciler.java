package io.olm4j.olmoperator.rbac;

import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.olm4j.api.Key;
import io.olm4j.api.csv.ClusterServiceVersion;
import io.olm4j.api.csv.CsvPhase;
import io.olm4j.controller.CacheReconciler;
import io.olm4j.controller.ControllerRuntime;
import io.olm4j.controller.Events;
import io.olm4j.controller.ReconcileTriggers;
import io.olm4j.controller.Requeue;
import io.olm4j.csv.Csv;
import io.olm4j.naming.Meta;
import io.olm4j.olmoperator.cache.BurstThrottle;
import io.olm4j.olmoperator.cache.BurstThrottle.Chore;
import io.olm4j.olmoperator.cache.Caches;
import io.olm4j.olmoperator.cache.model.ComponentObject;
import io.olm4j.olmoperator.cache.model.Crd;
import io.olm4j.olmoperator.config.Settings;
import io.olm4j.olmoperator.operatorgroup.OperatorGroups;
import io.olm4j.olmoperator.operatorgroup.membership.OwnedApi;
import io.olm4j.olmoperator.operatorgroup.membership.ResolvedGroup;
import io.olm4j.olmoperator.rbac.model.RbacObject;
import io.olm4j.olmoperator.rbac.model.UserRoles;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Makes the ClusterRoles for the APIs of an operator that has succeeded. They go with their CRD or APIService. */
@Singleton
@ControllerConfiguration(name = "api-roles")
public class ApiRoleReconciler extends CacheReconciler<ClusterServiceVersion> {
    private final Caches caches;
    private final OperatorGroups groups;
    private final RbacWriter writer;
    private final BurstThrottle rush;
    private final CsvWarnings warnings;

    ApiRoleReconciler(
            ControllerRuntime cluster,
            Caches caches,
            OperatorGroups groups,
            RbacWriter writer,
            BurstThrottle rush,
            Events events,
            Settings settings) {
        super(cluster, ClusterServiceVersion::new, settings.interval());
        this.caches = caches;
        this.groups = groups;
        this.writer = writer;
        this.rush = rush;
        this.warnings = new CsvWarnings(events, "UserRolesNotCreated");
    }

    @Override
    protected void watch(ReconcileTriggers<ClusterServiceVersion> triggers) {
        triggers.on(caches.csvs());
        groups.onChangeFor(triggers::fire);
        rush.onEnd(Chore.API_ROLES, triggers::fire);
        triggers.on(caches.crds(), (key, _) -> groups.ownersOf(key.name()));
        triggers.on(caches.apiServices(), (key, _) -> groups.ownersOf(key.name()));
        triggers.on(
                caches.clusterRoles(),
                (_, role) -> role.meta().owners().stream()
                        .flatMap(owner -> groups.ownersOf(owner.name()).stream())
                        .toList());
        triggers.on(caches.clusterRoleBindings(), (_, binding) -> groups.operatorsAffectedBy(binding));
    }

    @Override
    protected Requeue reconcile(Key key) {
        Csv csv = groups.operator(key)
                .filter(found -> found.isIn(CsvPhase.SUCCEEDED))
                .orElse(null);
        ResolvedGroup group = csv == null ? null : groups.reach(csv).spreading().orElse(null);
        if (csv == null || group == null) {
            warnings.clear(key);
            return Requeue.NEVER;
        }
        return rush.delay(Chore.API_ROLES, key).map(Requeue::after).orElseGet(() -> publishAll(csv, group));
    }

    private Requeue publishAll(Csv csv, ResolvedGroup group) {
        List<String> obstacles = new ArrayList<>();
        for (OwnedApi api : OwnedApi.allOf(csv.spec())) {
            obstacles.addAll(publish(api, group));
        }
        if (obstacles.isEmpty()) {
            warnings.clear(csv.key());
        } else {
            warnings.report(csv, String.join("; ", obstacles));
        }
        return Requeue.RESYNC;
    }

    /** Returns what stood in the way. */
    private List<String> publish(OwnedApi api, ResolvedGroup group) {
        Optional<Key> lacking =
                group.account().filter(account -> !caches.grants(account, "").cover(UserRoles.rightToPublish(api)));
        if (lacking.isPresent()) {
            return List.of("ServiceAccount %s may not update %s %s"
                    .formatted(lacking.get(), api.definedBy().name(), api.definition()));
        }
        List<String> obstacles = new ArrayList<>();
        for (RbacObject role :
                definition(api).map(found -> UserRoles.forApi(api, found.uid())).orElse(List.of())) {
            if (!writer.ensureIfOwn(role)) {
                obstacles.add("another ClusterRole is named " + role.key());
            }
        }
        return obstacles;
    }

    private Optional<Meta> definition(OwnedApi api) {
        Optional<Meta> found = api.isCrd()
                ? caches.crds().get(api.definition()).map(Crd::meta)
                : caches.apiServices().get(api.definition()).map(ComponentObject::meta);
        return found.filter(meta -> !meta.deleting());
    }
}
