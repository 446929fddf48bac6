package io.olm4j.olmoperator.rbac;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.api.csv.ClusterServiceVersion;
import io.olm4j.controller.ApiException;
import io.olm4j.controller.Cache;
import io.olm4j.controller.CacheReconciler;
import io.olm4j.controller.ControllerRuntime;
import io.olm4j.controller.Events;
import io.olm4j.controller.IndependentWrites;
import io.olm4j.controller.ReconcileTriggers;
import io.olm4j.controller.Requeue;
import io.olm4j.controller.ResourceClient;
import io.olm4j.csv.Csv;
import io.olm4j.naming.Meta;
import io.olm4j.olmoperator.cache.Caches;
import io.olm4j.olmoperator.config.Settings;
import io.olm4j.olmoperator.copiedcsv.CopiedCsvs;
import io.olm4j.olmoperator.copiedcsv.model.CopiedCsv;
import io.olm4j.olmoperator.operatorgroup.OperatorGroups;
import io.olm4j.olmoperator.operatorgroup.membership.CopyScope;
import io.olm4j.olmoperator.rbac.model.RbacObject;
import io.olm4j.olmoperator.rbac.model.RoleMirrors;
import io.olm4j.rbac.Binding;
import io.olm4j.rbac.Grants;
import io.olm4j.rbac.Role;
import io.olm4j.rbac.Rule;
import jakarta.inject.Singleton;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Grants an operator its {@code permissions} in its group's targets, and takes them back from former ones. Where the
 * group has an account, the grants are made as that account, so Kubernetes refuses any right that the account lacks.
 */
@Singleton
@ControllerConfiguration(name = "mirrored-roles")
public class MirrorReconciler extends CacheReconciler<ClusterServiceVersion> {
    private final ControllerRuntime cluster;
    private final Caches caches;
    private final OperatorGroups groups;
    private final CopiedCsvs copies;
    private final RbacWriter writer;
    private final CsvWarnings warnings;
    private final Settings settings;
    private final List<Cache<Role>.Index<Key>> roles;
    private final List<Cache<Binding>.Index<Key>> bindings;

    MirrorReconciler(
            ControllerRuntime cluster,
            Caches caches,
            OperatorGroups groups,
            CopiedCsvs copies,
            RbacWriter writer,
            Events events,
            Settings settings) {
        super(cluster, ClusterServiceVersion::new, settings.interval());
        this.cluster = cluster;
        this.caches = caches;
        this.groups = groups;
        this.copies = copies;
        this.writer = writer;
        this.warnings = new CsvWarnings(events, "TargetPermissionsRefused");
        this.settings = settings;
        this.roles = Stream.of(caches.roles(), caches.clusterRoles())
                .map(cache -> cache.<Key>index(role -> operatorOf(role.meta())))
                .toList();
        this.bindings = Stream.of(caches.roleBindings(), caches.clusterRoleBindings())
                .map(cache -> cache.<Key>index(binding -> operatorOf(binding.meta())))
                .toList();
    }

    @Override
    protected void watch(ReconcileTriggers<ClusterServiceVersion> triggers) {
        triggers.on(caches.csvs());
        groups.onChangeFor(triggers::fire);
        triggers.on(
                copies.labelled(),
                (key, copy) -> isListedTarget(key.namespace()) ? List.of(copy.original()) : List.of());
        for (Cache<Role> cache : List.of(caches.roles(), caches.clusterRoles())) {
            triggers.on(cache, (_, role) -> operatorOf(role.meta()));
        }
        for (Cache<Binding> cache : List.of(caches.roleBindings(), caches.clusterRoleBindings())) {
            triggers.on(cache, (_, binding) -> operatorOf(binding.meta()));
            triggers.on(cache, (_, binding) -> groups.operatorsAffectedBy(binding));
        }
    }

    @Override
    protected Requeue reconcile(Key key) {
        if (!settings.watches(key.namespace())) {
            return Requeue.NEVER;
        }
        Csv csv = caches.csvs().get(key).orElse(null);
        RoleMirrors mirrors = new RoleMirrors(
                key,
                csv == null ? List.of() : csv.spec().install().permissions(),
                roles.stream().flatMap(index -> index.get(key).stream()).toList(),
                bindings.stream().flatMap(index -> index.get(key).stream()).toList());
        if (csv == null) {
            mirrors.existing().forEach(writer::delete);
            warnings.clear(key);
            return Requeue.NEVER;
        }
        try {
            apply(csv, mirrors, groups.reach(csv));
            warnings.clear(key);
            return Requeue.RESYNC;
        } catch (ApiException e) {
            if (e.isForbidden()) {
                warnings.report(csv, "The operator lacks its permissions in the group's targets: " + e.getMessage());
            }
            throw e;
        }
    }

    /** Grants before it revokes, so that a namespace which stays a target is never without the rights. */
    private void apply(Csv csv, RoleMirrors mirrors, CopyScope reach) {
        Map<String, List<RbacObject>> wanted = new HashMap<>();
        IndependentWrites attempts = new IndependentWrites();
        reach.spreading().ifPresent(group -> {
            ResourceClient api =
                    group.account().map(cluster.api()::asServiceAccount).orElseGet(cluster::api);
            for (String place : group.targets().names()) {
                wantedIn(place, csv, mirrors).ifPresent(objects -> {
                    wanted.put(place, objects);
                    // One attempt for a place: a binding must not be made unless its role is ours.
                    attempts.make(() -> objects.forEach(mirror -> writer.ensure(api, mirror)));
                });
            }
        });
        mirrors.surplus(reach, wanted).forEach(mirror -> attempts.make(() -> writer.delete(mirror)));
        attempts.throwFirstRefusal();
    }

    /** Empty while the place is to be left as it is. */
    private Optional<List<RbacObject>> wantedIn(String place, Csv csv, RoleMirrors mirrors) {
        if (place.equals(csv.namespace()) || (!mirrors.existIn(place) && isGranted(csv, place))) {
            return Optional.of(List.of());
        }
        if (place.isEmpty()) {
            return Optional.of(mirrors.wantedIn(place, null, writer::find));
        }
        Key key = new Key(place, csv.name());
        Optional<CopiedCsv> copy = copies.get(key);
        if (!groups.isActive(place) || (copy.isEmpty() && caches.csvs().get(key).isEmpty())) {
            return Optional.empty();
        }
        ObjectNode owner = copy.filter(found -> found.original().equals(csv.key()))
                .map(found ->
                        RbacObject.reference(Kind.CSV, csv.name(), found.uid().toString(), false))
                .orElse(null);
        return Optional.of(mirrors.wantedIn(place, owner, writer::find));
    }

    /** Mirrors do not count, since those of a predecessor or of former targets are about to go. */
    private boolean isGranted(Csv csv, String place) {
        return csv.spec().install().permissions().stream().allMatch(permission -> {
            Key account = new Key(csv.namespace(), permission.serviceAccountName());
            Grants grants = caches.grants(account, place, binding -> !RoleMirrors.isMirror(binding.meta()));
            return permission.rules().stream().allMatch(rule -> RoleMirrors.covers(grants, Rule.of(rule)));
        });
    }

    private boolean isListedTarget(String namespace) {
        return groups.targeting(namespace).stream()
                .anyMatch(group -> !group.targets().isAll());
    }

    private static List<Key> operatorOf(Meta meta) {
        return RoleMirrors.operatorOf(meta).stream().toList();
    }
}
