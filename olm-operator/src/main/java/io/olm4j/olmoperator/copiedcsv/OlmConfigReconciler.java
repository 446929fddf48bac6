package io.olm4j.olmoperator.copiedcsv;

import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.api.olmconfig.OlmConfig;
import io.olm4j.api.olmconfig.OlmConfigStatus;
import io.olm4j.controller.Cache;
import io.olm4j.controller.CacheReconciler;
import io.olm4j.controller.ControllerRuntime;
import io.olm4j.controller.Events;
import io.olm4j.controller.ReconcileTriggers;
import io.olm4j.controller.Requeue;
import io.olm4j.csv.Csv;
import io.olm4j.olmoperator.cache.Caches;
import io.olm4j.olmoperator.config.Settings;
import io.olm4j.olmoperator.copiedcsv.model.CopyPolicy;
import io.olm4j.olmoperator.operatorgroup.OperatorGroups;
import io.olm4j.olmoperator.operatorgroup.membership.CopyScope;
import io.olm4j.olmoperator.operatorgroup.membership.SteadyConditions;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** Reports whether copies are off: in the OLMConfig's status, and in an Event on each operator that is affected. */
@Singleton
@ControllerConfiguration(name = "olmconfig")
public class OlmConfigReconciler extends CacheReconciler<OlmConfig> {
    private final ControllerRuntime cluster;
    private final Cache<Csv> originals;
    private final OperatorGroups groups;
    private final CopiedCsvs copies;
    private final Events events;
    private final Clock clock;
    private final Set<Key> warned = ConcurrentHashMap.newKeySet();

    OlmConfigReconciler(
            ControllerRuntime cluster,
            Caches caches,
            OperatorGroups groups,
            CopiedCsvs copies,
            Events events,
            Clock clock,
            Settings settings) {
        super(cluster, OlmConfig::new, settings.interval());
        this.cluster = cluster;
        this.originals = caches.csvs();
        this.groups = groups;
        this.copies = copies;
        this.events = events;
        this.clock = clock;
    }

    @Override
    protected void watch(ReconcileTriggers<OlmConfig> triggers) {
        triggers.on(copies.configs(), (_, _) -> List.of(CopiedCsvs.CONFIG));
        for (Cache<?> cache : List.of(copies.labelled(), originals, groups.cache())) {
            triggers.on(cache, (_, _) -> copies.policy().disabled() ? List.of(CopiedCsvs.CONFIG) : List.of());
        }
    }

    @Override
    protected Requeue reconcile(Key key) {
        Optional<OlmConfig> config = copies.configs().get(CopiedCsvs.CONFIG);
        CopyPolicy policy = copies.policy();
        List<Csv> global = originals.all().stream()
                .filter(csv -> groups.reach(csv).isGlobal())
                .toList();
        if (!policy.disabled() && config.filter(CopyPolicy::wasDisabled).isPresent()) {
            // These may have been warned before a restart.
            global.forEach(csv -> warned.add(csv.key()));
        }
        warnOnly(policy.disabled() ? global : List.of());
        config.ifPresent(found ->
                writeStatus(found, policy, global.stream().anyMatch(csv -> hasBarredCopy(csv, policy))));
        return Requeue.RESYNC;
    }

    private boolean hasBarredCopy(Csv csv, CopyPolicy policy) {
        CopyScope reach = groups.reach(csv);
        return copies.of(csv.key()).stream().anyMatch(copy -> policy.bars(reach, copy.namespace()));
    }

    private void warnOnly(List<Csv> affected) {
        Set<Key> keys = affected.stream().map(Csv::key).collect(Collectors.toSet());
        for (Key csv : List.copyOf(warned)) {
            if (!keys.contains(csv)) {
                cluster.api().delete(Kind.EVENT, new Key(csv.namespace(), eventName(csv)));
                warned.remove(csv);
            }
        }
        for (Csv csv : affected) {
            if (warned.add(csv.key())) {
                events.standingWarning(
                        eventName(csv.key()),
                        new Events.Subject(Kind.CSV, csv.key(), csv.meta().uid()),
                        "DisabledCopiedCSVs",
                        "The OLMConfig turns off the copies of " + csv.key() + ", which still serves all namespaces");
            }
        }
    }

    private void writeStatus(OlmConfig config, CopyPolicy policy, boolean barredCopiesRemain) {
        SteadyConditions conditions = new SteadyConditions(config.status().conditions(), clock.instant());
        OlmConfigStatus status = new OlmConfigStatus(List.of(policy.condition(conditions, barredCopiesRemain)));
        if (!status.equals(config.status())) {
            String version = config.getMetadata().getResourceVersion();
            cluster.api().replaceStatus(Kind.OLM_CONFIG, CopiedCsvs.CONFIG, version, cluster.tree(status));
        }
    }

    private static String eventName(Key csv) {
        return csv.name() + ".copies-disabled";
    }
}
