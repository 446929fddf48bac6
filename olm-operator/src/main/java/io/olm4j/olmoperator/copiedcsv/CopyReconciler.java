package io.olm4j.olmoperator.copiedcsv;

import io.fabric8.kubernetes.api.model.Namespace;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.olm4j.api.Key;
import io.olm4j.controller.Cache;
import io.olm4j.controller.CacheReconciler;
import io.olm4j.controller.ControllerRuntime;
import io.olm4j.controller.IndependentWrites;
import io.olm4j.controller.ReconcileTriggers;
import io.olm4j.controller.Requeue;
import io.olm4j.csv.Csv;
import io.olm4j.olmoperator.cache.Caches;
import io.olm4j.olmoperator.config.Settings;
import io.olm4j.olmoperator.copiedcsv.model.CopiedCsv;
import io.olm4j.olmoperator.copiedcsv.model.CopyPolicy;
import io.olm4j.olmoperator.operatorgroup.OperatorGroups;
import io.olm4j.olmoperator.operatorgroup.membership.CopyScope;
import io.olm4j.olmoperator.operatorgroup.membership.ResolvedGroup;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Gives one namespace a copy of each operator that serves it from elsewhere, and no other. */
@Singleton
@ControllerConfiguration(name = "copies")
public class CopyReconciler extends CacheReconciler<Namespace> {
    private static final int NAMESPACES_AT_ONCE = 4;

    private final Cache<Csv> originals;
    private final OperatorGroups groups;
    private final CopiedCsvs copies;
    private final Clock clock;
    private final Settings settings;
    private final CopyWriter writer;

    CopyReconciler(
            ControllerRuntime cluster,
            Caches caches,
            OperatorGroups groups,
            CopiedCsvs copies,
            Clock clock,
            Settings settings) {
        super(cluster, Namespace::new, settings.interval(), NAMESPACES_AT_ONCE);
        this.originals = caches.csvs();
        this.groups = groups;
        this.copies = copies;
        this.clock = clock;
        this.settings = settings;
        this.writer = new CopyWriter(cluster, originals, copies.labelled());
    }

    @Override
    protected void watch(ReconcileTriggers<Namespace> triggers) {
        triggers.on(groups.namespaces());
        triggers.on(copies.labelled(), (key, _) -> List.of(namespaceOf(key)));
        triggers.on(copies.unlabelled(), (key, _) -> List.of(namespaceOf(key)));
        triggers.on(copies.configs(), (_, _) -> groups.namespaces().keys());
        triggers.on(originals, (key, _) -> concernedBy(List.of(key)));
        triggers.on(groups.cache(), (_, group) -> concernedBy(groups.operatorsConcernedBy(group)));
    }

    /** The namespaces that have or may need a copy of these operators, and their own, where they take up a name. */
    private Set<Key> concernedBy(List<Key> operators) {
        Set<Key> namespaces = new HashSet<>();
        for (Key operator : operators) {
            namespaces.add(namespaceOf(operator));
            copies.of(operator).forEach(copy -> namespaces.add(namespaceOf(copy)));
        }
        operators.stream()
                .map(Key::namespace)
                .distinct()
                .flatMap(home -> groups.cache().inNamespace(home).stream())
                .forEach(group -> namespaces.addAll(groups.targetsOf(group)));
        return namespaces;
    }

    @Override
    protected Requeue reconcile(Key key) {
        String namespace = key.name();
        if (!groups.isActive(namespace)) {
            return Requeue.NEVER;
        }
        CopyPolicy policy = copies.policy();
        IndependentWrites attempts = new IndependentWrites();
        for (CopiedCsv copy : copies.in(namespace)) {
            if (isSurplus(copy, policy)) {
                attempts.make(() -> writer.delete(copy));
            }
        }
        List<Duration> pauses = new ArrayList<>();
        for (ResolvedGroup group : groups.targeting(namespace)) {
            for (Csv original : groups.operatorsIn(group.namespace())) {
                CopyScope reach = groups.reach(original);
                if (policy.wants(original.key(), reach, namespace)) {
                    CopyPolicy.pause(original, reach, clock.instant())
                            .ifPresentOrElse(
                                    pauses::add,
                                    () -> attempts.make(() -> place(original, new Key(namespace, original.name()))));
                }
            }
        }
        attempts.throwFirstRefusal();
        return pauses.isEmpty() ? Requeue.RESYNC : Requeue.after(Collections.min(pauses));
    }

    private boolean isSurplus(CopiedCsv copy, CopyPolicy policy) {
        CopyScope reach = originals.get(copy.original()).map(groups::reach).orElse(CopyScope.NONE);
        return copy.madeByOlm()
                && !copy.deleting()
                && settings.watches(copy.source())
                && !policy.keeps(copy.original(), reach, copy.key().namespace());
    }

    /** A name that an original or another operator's copy has taken is left to it. */
    private void place(Csv original, Key key) {
        CopiedCsv copy = copies.get(key).orElse(null);
        if (copy == null) {
            if (originals.get(key).isEmpty()) {
                writer.create(original, key);
            }
        } else if (copy.original().equals(original.key()) && !copy.deleting()) {
            writer.update(original, copy);
        }
    }

    private static Key namespaceOf(Key object) {
        return Key.clusterScoped(object.namespace());
    }
}
