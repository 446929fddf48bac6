package io.olm4j.olmoperator.operatorcondition;

import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.api.operatorcondition.OperatorCondition;
import io.olm4j.api.operatorcondition.OperatorConditionStatus;
import io.olm4j.controller.Cache;
import io.olm4j.controller.CacheReconciler;
import io.olm4j.controller.ControllerRuntime;
import io.olm4j.controller.Events;
import io.olm4j.controller.ReconcileTriggers;
import io.olm4j.controller.Requeue;
import io.olm4j.csv.Csv;
import io.olm4j.olmoperator.cache.Caches;
import io.olm4j.olmoperator.cache.ReconcileCounts;
import io.olm4j.olmoperator.cache.ReconcileCounts.Work;
import io.olm4j.olmoperator.config.Settings;
import io.olm4j.olmoperator.operator.model.OperatorView;
import io.olm4j.olmoperator.operatorcondition.model.ConditionObjects;
import io.olm4j.olmoperator.operatorgroup.OperatorGroups;
import io.olm4j.olmoperator.rbac.CsvWarnings;
import io.olm4j.olmoperator.rbac.RbacWriter;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;

/** Keeps an operator's OperatorCondition and its right to write it, and mirrors what it writes into the status. */
@Singleton
@ControllerConfiguration(name = "operatorcondition")
public class OperatorConditionReconciler extends CacheReconciler<OperatorCondition> {
    private final ControllerRuntime cluster;
    private final Caches caches;
    private final ReconcileCounts counts;
    private final OperatorGroups groups;
    private final Cache<OperatorCondition> conditions;
    private final RbacWriter writer;
    private final CsvWarnings warnings;
    private final Settings settings;

    OperatorConditionReconciler(
            ControllerRuntime cluster,
            Caches caches,
            ReconcileCounts counts,
            OperatorGroups groups,
            OperatorConditions conditions,
            RbacWriter writer,
            Events events,
            Settings settings) {
        super(cluster, OperatorCondition::new, settings.interval());
        this.cluster = cluster;
        this.caches = caches;
        this.counts = counts;
        counts.endWith(caches.csvs(), Work.OPERATOR_CONDITION, Work.OPERATOR_CONDITION_GENERATOR);
        this.groups = groups;
        this.conditions = conditions.cache();
        this.writer = writer;
        this.warnings = new CsvWarnings(events, "OperatorConditionNotWritable");
        this.settings = settings;
    }

    @Override
    protected void watch(ReconcileTriggers<OperatorCondition> triggers) {
        triggers.on(caches.csvs());
        triggers.on(conditions);
        for (Cache<?> cache : List.of(caches.roles(), caches.roleBindings())) {
            triggers.on(cache, (key, _) -> caches.csvs().get(key).isPresent() ? List.of(key) : List.of());
        }
    }

    @Override
    protected Requeue reconcile(Key key) {
        Optional<Csv> csv = groups.operator(key).filter(_ -> groups.isActive(key.namespace()));
        if (csv.isPresent()) {
            // The original has one controller that makes the object, and one that grants access to it.
            counts.count(Work.OPERATOR_CONDITION_GENERATOR, key);
            counts.count(Work.OPERATOR_CONDITION, key);
            ensureCondition(csv.get());
        }
        OperatorCondition condition = conditions.get(key).orElse(null);
        if (condition == null || !settings.watches(key.namespace())) {
            warnings.clear(key);
            return Requeue.NEVER;
        }
        OperatorConditionStatus status = ConditionObjects.status(condition);
        if (!status.equals(condition.status())) {
            String version = condition.getMetadata().getResourceVersion();
            cluster.api().replaceStatus(Kind.OPERATOR_CONDITION, key, version, cluster.tree(status));
        }
        csv.ifPresent(found -> ensureAccess(found, condition.getMetadata().getUid()));
        return Requeue.RESYNC;
    }

    private void ensureCondition(Csv csv) {
        Optional<OperatorCondition> condition = conditions.get(csv.key());
        if (condition.isEmpty()) {
            cluster.api().create(Kind.OPERATOR_CONDITION, OperatorView.adopted(ConditionObjects.of(csv), csv));
        } else if (!ConditionObjects.isCurrent(condition.get(), csv)) {
            cluster.api().patch(Kind.OPERATOR_CONDITION, csv.key(), ConditionObjects.of(csv));
        }
    }

    /** Binds only a Role of our own: whoever names a ClusterServiceVersion after another Role must not get that one. */
    private void ensureAccess(Csv csv, String conditionUid) {
        if (writer.ensureIfOwn(ConditionObjects.role(csv, conditionUid))
                && writer.ensureIfOwn(ConditionObjects.binding(csv, conditionUid))) {
            warnings.clear(csv.key());
        } else {
            warnings.report(
                    csv,
                    "The operator cannot write its OperatorCondition, because another Role or RoleBinding is named "
                            + csv.name());
        }
    }
}
