package io.olm4j.olmoperator.csv;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.api.csv.ClusterServiceVersion;
import io.olm4j.api.csv.CsvPhase;
import io.olm4j.controller.Cache;
import io.olm4j.controller.CacheReconciler;
import io.olm4j.controller.ControllerRuntime;
import io.olm4j.controller.ReconcileTriggers;
import io.olm4j.controller.Requeue;
import io.olm4j.csv.Csv;
import io.olm4j.csv.CsvState;
import io.olm4j.json.JsonTrees;
import io.olm4j.naming.Finalizers;
import io.olm4j.olmoperator.cache.Caches;
import io.olm4j.olmoperator.config.Settings;
import io.olm4j.olmoperator.csv.phases.CsvLineage;
import io.olm4j.olmoperator.csv.phases.PhaseTransitions;
import io.olm4j.olmoperator.operatorgroup.OperatorGroups;
import io.olm4j.olmoperator.operatorgroup.membership.Membership;
import io.olm4j.olmoperator.operatorgroup.membership.ResolvedGroup;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Turns each original ClusterServiceVersion into a running operator, and cleans up after it. */
@Singleton
@ControllerConfiguration(name = "clusterserviceversion")
public final class CsvReconciler extends CacheReconciler<ClusterServiceVersion> {
    private static final Duration SHORTEST_POLL = Duration.ofSeconds(1);
    private static final Duration LONGEST_POLL = Duration.ofSeconds(10);

    private final ControllerRuntime cluster;
    private final Cache<Csv> csvs;
    private final OperatorGroups groups;
    private final PhaseRunner progress;
    private final StatusWriter status;
    private final CertificateRotation certificates;
    private final CsvCleanup cleanup;
    private final CsvEventMapper concerns;
    private final RecreationDelay respite;
    private final Settings settings;
    private final Clock clock;
    private final PackageServerCircuitBreaker breaker;

    CsvReconciler(
            ControllerRuntime cluster,
            Caches caches,
            OperatorGroups groups,
            PhaseRunner progress,
            StatusWriter status,
            CertificateRotation certificates,
            CsvCleanup cleanup,
            CsvEventMapper concerns,
            RecreationDelay respite,
            Settings settings,
            PackageServerCircuitBreaker breaker,
            Clock clock) {
        super(cluster, ClusterServiceVersion::new, settings.interval());
        this.cluster = cluster;
        this.csvs = caches.csvs();
        this.groups = groups;
        this.progress = progress;
        this.status = status;
        this.certificates = certificates;
        this.cleanup = cleanup;
        this.concerns = concerns;
        this.respite = respite;
        this.settings = settings;
        this.clock = clock;
        this.breaker = breaker;
    }

    @Override
    protected void watch(ReconcileTriggers<ClusterServiceVersion> triggers) {
        concerns.register(triggers);
    }

    @Override
    protected Requeue reconcile(Key key) {
        Csv csv = csvs.get(key).orElse(null);
        if (csv == null) {
            return settings.watches(key.namespace()) ? cleanup.afterVanished(key, clock.instant()) : Requeue.NEVER;
        }
        if (csv.meta().deleting()) {
            cleanup.release(lineage(csv));
            return Requeue.RESYNC;
        }
        if (csv.isIn(CsvPhase.DELETING)) {
            return cleanup.retire(csv, clock.instant());
        }
        return respite.remaining(key).map(Requeue::after).orElseGet(() -> advance(csv));
    }

    private Requeue advance(Csv csv) {
        return switch (groups.membership(csv.namespace(), csv.spec())) {
            case Membership.Waiting _ -> Requeue.RESYNC;
            case Membership.Refused refused -> refuse(mark(csv, refused.group()), refused);
            case Membership.Member(ResolvedGroup group) -> {
                Csv member = mark(csv, group);
                yield conclude(member, progress.advance(lineage(member), group, clock.instant()));
            }
        };
    }

    private Requeue refuse(Csv csv, Membership.Refused refused) {
        CsvLineage lineage = lineage(csv);
        if (lineage.successors()
                .anyMatch(next -> !(groups.membership(next.namespace(), next.spec()) instanceof Membership.Refused))) {
            return conclude(
                    csv,
                    new PhaseRunner.Outcome(
                            PhaseTransitions.makingWay(lineage.findings(true, true)),
                            csv.status().requirementStatus(),
                            false));
        }
        if (refused.stopsOperator()) {
            cleanup.stopDeployments(csv);
        }
        // A spec that cannot be read fits no group, but the group is not to blame.
        CsvState failed = csv.problem() == null
                ? new CsvState(CsvPhase.FAILED, refused.reason(), refused.message())
                : new CsvState(CsvPhase.FAILED, PhaseTransitions.INVALID_STRATEGY, csv.problem());
        return conclude(
                csv, new PhaseRunner.Outcome(List.of(failed), csv.status().requirementStatus(), false));
    }

    /** Writes the status, and works out when something is due that no event will announce. */
    private Requeue conclude(Csv csv, PhaseRunner.Outcome outcome) {
        Instant now = clock.instant();
        List<Instant> due = new ArrayList<>();
        status.write(csv, outcome, now).ifPresent(due::add);
        certificates.stored(csv).values().stream()
                .map(keyring -> certificates.nextStep(csv, keyring))
                .filter(time -> time.isAfter(now.minusSeconds(1)))
                .forEach(due::add);
        if (breaker.harms(csv)) {
            due.add(now.plus(SHORTEST_POLL));
        } else if (PackageServerCircuitBreaker.isAnnounced(csv)) {
            due.add(now.plus(SHORTEST_POLL.multipliedBy(2)));
        } else if (outcome.polls()) {
            Duration waited =
                    Duration.between(Objects.requireNonNullElse(csv.status().lastTransitionTime(), now), now);
            // A retried installation is a write, so it becomes rare. Looking at pods is only a read.
            Duration longest =
                    PhaseTransitions.isInstallFailure(outcome.path().getLast()) ? settings.interval() : LONGEST_POLL;
            due.add(now.plusMillis(
                    Math.max(SHORTEST_POLL.toMillis(), Math.min(waited.toMillis() / 2, longest.toMillis()))));
        }
        return due.stream()
                .min(Comparator.naturalOrder())
                .map(time -> Duration.between(now, time))
                .filter(delay -> delay.compareTo(settings.interval()) < 0)
                .map(Requeue::after)
                .orElse(Requeue.RESYNC);
    }

    /** Adds the finalizer, and sets the annotations of a group's member or removes them. */
    private Csv mark(Csv csv, @Nullable ResolvedGroup group) {
        Map<String, String> wanted = group == null ? Map.of() : group.memberAnnotations();
        boolean guarded = csv.finalizers().contains(Finalizers.CSV_CLEANUP);
        if (guarded
                && ResolvedGroup.MEMBER_ANNOTATIONS.stream()
                        .allMatch(key -> Objects.equals(
                                wanted.get(key), csv.annotations().get(key)))) {
            return csv;
        }
        ObjectNode patch = JsonTrees.object();
        ObjectNode metadata = patch.putObject("metadata").put("resourceVersion", csv.resourceVersion());
        ResolvedGroup.MEMBER_ANNOTATIONS.forEach(
                key -> metadata.withObjectProperty("annotations").put(key, wanted.get(key)));
        if (!guarded) {
            metadata.set("finalizers", JsonTrees.array(csv.finalizers()).add(Finalizers.CSV_CLEANUP));
        }
        return Csv.of(cluster.api().patch(Kind.CSV, csv.key(), patch), cluster::read);
    }

    /** One that we have cleaned up after no longer counts, though another finalizer may hold it. */
    private CsvLineage lineage(Csv csv) {
        return CsvLineage.of(
                csv,
                csvs.inNamespace(csv.namespace()).stream()
                        .filter(peer ->
                                !peer.meta().deleting() || peer.finalizers().contains(Finalizers.CSV_CLEANUP))
                        .toList());
    }
}
