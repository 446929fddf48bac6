package io.olm4j.olmoperator.operatorgroup;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.api.operatorgroup.OperatorGroup;
import io.olm4j.api.operatorgroup.OperatorGroupStatus;
import io.olm4j.controller.Cache;
import io.olm4j.controller.CacheReconciler;
import io.olm4j.controller.ControllerRuntime;
import io.olm4j.controller.ReconcileTriggers;
import io.olm4j.controller.Requeue;
import io.olm4j.csv.Csv;
import io.olm4j.naming.Labels;
import io.olm4j.naming.Meta;
import io.olm4j.olmoperator.cache.Caches;
import io.olm4j.olmoperator.config.Settings;
import io.olm4j.olmoperator.operatorgroup.membership.GroupStatus;
import io.olm4j.olmoperator.operatorgroup.membership.OperatorOffer;
import io.olm4j.olmoperator.operatorgroup.membership.ProvidedApis;
import io.olm4j.olmoperator.operatorgroup.membership.ResolvedGroup;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.function.Predicate;

/** Records an OperatorGroup's targets, conditions and provided APIs. */
@Singleton
@ControllerConfiguration(name = "operatorgroup")
public class OperatorGroupReconciler extends CacheReconciler<OperatorGroup> {
    private final ControllerRuntime cluster;
    private final OperatorGroups groups;
    private final Cache<Meta> accounts;
    private final Cache<Csv> csvs;
    private final Settings settings;
    private final Clock clock;

    /** Held from deciding to writing, or two groups could each find an API free and both claim it. */
    private final Object claiming = new Object();

    OperatorGroupReconciler(
            ControllerRuntime cluster, Caches caches, OperatorGroups groups, Clock clock, Settings settings) {
        super(cluster, OperatorGroup::new, settings.interval());
        this.cluster = cluster;
        this.groups = groups;
        this.clock = clock;
        this.accounts = caches.serviceAccounts();
        this.csvs = caches.csvs();
        this.settings = settings;
    }

    @Override
    protected void watch(ReconcileTriggers<OperatorGroup> triggers) {
        Cache<ResolvedGroup> cache = groups.cache();
        triggers.on(cache);
        triggers.on(
                cache,
                (_, group) -> groups.namespacesConcernedBy(group).stream()
                        .flatMap(namespace -> cache.keysIn(namespace).stream())
                        .toList());
        triggers.on(csvs, (key, _) -> cache.keysIn(key.namespace()));
        triggers.on(
                csvs,
                (_, csv) -> groups.listing(OperatorOffer.of(csv.spec()).apis()).stream()
                        .map(ResolvedGroup::key)
                        .toList());
        triggers.on(
                groups.namespaces(),
                (_, namespace) -> keys(cache.all(), group -> GroupStatus.selects(group, namespace)));
        triggers.on(
                accounts,
                (key, _) -> keys(
                        cache.inNamespace(key.namespace()),
                        group -> group.account().equals(Optional.of(key))));
    }

    @Override
    protected Requeue reconcile(Key key) {
        Optional<Meta> account;
        synchronized (claiming) {
            ResolvedGroup group = groups.cache().get(key).orElse(null);
            if (group == null || !settings.watches(key.namespace())) {
                return Requeue.NEVER;
            }
            account = group.account().flatMap(accounts::get);
            var around = new GroupStatus.Surroundings(
                    groups.cache().keysIn(key.namespace()).size(), account.orElse(null), groups.namespaces()::all);
            OperatorGroupStatus status = GroupStatus.decide(group, around, clock.instant());
            // Claims first: a group gives up what its new targets cannot have before any rival sees them.
            writeClaims(group, group.withStatus(status));
            writeStatus(group, status);
        }
        account.ifPresent(this::markManaged);
        return Requeue.RESYNC;
    }

    private void writeClaims(ResolvedGroup group, ResolvedGroup next) {
        List<String> wanted = groups.operatorsIn(group.namespace()).stream()
                .flatMap(csv -> OperatorOffer.of(csv.spec()).apis().stream())
                .toList();
        SortedSet<String> claims = ProvidedApis.claims(group, next, groups.listing(wanted), groups::operatorsIn);
        if (!claims.equals(group.providedApis())) {
            ObjectNode patch = patchOf(group);
            patch.withObject("/metadata/annotations").put(ProvidedApis.ANNOTATION, String.join(",", claims));
            cluster.api().patch(Kind.OPERATOR_GROUP, group.key(), patch);
        }
    }

    private void writeStatus(ResolvedGroup group, OperatorGroupStatus status) {
        if (!status.equals(group.status())) {
            ObjectNode patch = patchOf(group);
            patch.putObject("status")
                    .putNull("namespaces")
                    .putNull("serviceAccountRef")
                    .putNull("conditions")
                    .setAll(cluster.tree(status));
            if (patch.at("/status/serviceAccountRef") instanceof ObjectNode reference) {
                reference.putNull("resourceVersion");
            }
            cluster.api().patchStatus(Kind.OPERATOR_GROUP, group.key(), patch);
        }
    }

    /** The original OLM sees only accounts with this label, so it matters when a cluster is handed back. */
    private void markManaged(Meta account) {
        if (!account.label(Labels.MANAGED).equals("true")) {
            ObjectNode patch = Kind.SERVICE_ACCOUNT.blank(account.key());
            patch.withObject("/metadata/labels").put(Labels.MANAGED, "true");
            cluster.api().patch(Kind.SERVICE_ACCOUNT, account.key(), patch);
        }
    }

    /** With the uid, the patch cannot land on a new group of the same name. */
    private static ObjectNode patchOf(ResolvedGroup group) {
        ObjectNode patch = Kind.OPERATOR_GROUP.blank(group.key());
        patch.withObjectProperty("metadata").put("uid", group.uid());
        return patch;
    }

    private static List<Key> keys(List<ResolvedGroup> candidates, Predicate<ResolvedGroup> concerned) {
        return candidates.stream().filter(concerned).map(ResolvedGroup::key).toList();
    }
}
