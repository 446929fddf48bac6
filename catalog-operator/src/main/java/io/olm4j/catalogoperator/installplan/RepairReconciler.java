package io.olm4j.catalogoperator.installplan;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.api.release.Fingerprints;
import io.olm4j.api.release.ObjectId;
import io.olm4j.api.release.Ownership;
import io.olm4j.api.release.Release;
import io.olm4j.api.release.ReleaseObject;
import io.olm4j.api.release.ReleaseStatus;
import io.olm4j.api.release.ReleaseStatus.MissingObject;
import io.olm4j.api.release.Revision;
import io.olm4j.catalogoperator.cache.Caches;
import io.olm4j.catalogoperator.cache.ObjectReferences;
import io.olm4j.catalogoperator.cache.Subscribers;
import io.olm4j.catalogoperator.config.Settings;
import io.olm4j.catalogoperator.installplan.checks.OperatorGroupCheck;
import io.olm4j.catalogoperator.installplan.steps.ExecutionOutcome;
import io.olm4j.catalogoperator.installplan.steps.RepairSchedule;
import io.olm4j.catalogoperator.release.ObjectWatch;
import io.olm4j.catalogoperator.release.ReleaseStore;
import io.olm4j.controller.ApiException;
import io.olm4j.controller.CacheReconciler;
import io.olm4j.controller.ControllerRuntime;
import io.olm4j.controller.Events;
import io.olm4j.controller.ReconcileTriggers;
import io.olm4j.controller.Requeue;
import io.olm4j.controller.ResourceClient;
import io.olm4j.json.JsonTrees;
import io.olm4j.naming.Annotations;
import io.olm4j.naming.Owners;
import io.olm4j.release.ObjectKinds;
import io.olm4j.release.ReleaseClaim;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** Puts back the objects of a release that are deleted, unless they held somebody's values. Edits are left alone. */
@Singleton
@ControllerConfiguration(name = "repair")
final class RepairReconciler extends CacheReconciler<Release> {
    /** Neither permissions nor users' own objects are watched. */
    private static final Duration POLL = Duration.ofSeconds(15);

    /** From this many restorations on, the pause before the next is worth reporting. */
    private static final int OFTEN = 3;

    private final ResourceClient api;
    private final Caches caches;
    private final Subscribers subscribers;
    private final ReleaseStore store;
    private final ObjectWatch watch;
    private final ObjectRestorer restorer;
    private final Events events;
    private final RepairSchedule schedule;

    RepairReconciler(
            ControllerRuntime cluster,
            Caches caches,
            Subscribers subscribers,
            ReleaseStore store,
            ObjectWatch watch,
            ObjectRestorer restorer,
            Settings settings,
            Events events,
            @ConfigProperty(name = "olm4j.data-repair-grace") Duration dataGrace) {
        super(cluster, Release::new, settings.resync());
        this.api = cluster.api();
        this.caches = caches;
        this.subscribers = subscribers;
        this.store = store;
        this.watch = watch;
        this.restorer = restorer;
        this.events = events;
        this.schedule = new RepairSchedule(dataGrace);
    }

    @Override
    protected void watch(ReconcileTriggers<Release> triggers) {
        triggers.on(caches.releases());
        triggers.on(caches.csvs(), (key, _) -> releaseOf(key));
        triggers.on(subscribers.cache(), (key, subscriber) -> releaseOf(new Key(key.namespace(), subscriber.csv())));
        triggers.on(
                caches.installPlans(),
                (key, plan) -> plan.spec().clusterServiceVersionNames().stream()
                        .flatMap(csv -> releaseOf(new Key(key.namespace(), csv)).stream())
                        .toList());
        triggers.on(caches.operatorGroups(), (key, _) -> caches.releases().keysIn(key.namespace()));
        watch.onChange(triggers::fire);
    }

    private List<Key> releaseOf(Key csv) {
        return store.ofCsv(csv).map(ObjectReferences::keyOf).stream().toList();
    }

    @Override
    protected Requeue reconcile(Key key) {
        return caches.releases()
                .get(key)
                .filter(release -> !release.status().missing().isEmpty()
                        || !unseen(release).isEmpty())
                .map(release -> store.whenFree(release, this::repair))
                .orElse(Requeue.NEVER);
    }

    /** The revision that runs, if a Subscription wants it kept and nothing else is at work on it. */
    private Optional<Revision> toRepair(Release release) {
        String namespace = release.getMetadata().getNamespace();
        return store.running(release)
                .filter(csv ->
                        !csv.terminating() && !csv.isMakingWay() && subscribers.keep(new Key(namespace, csv.name())))
                .filter(_ -> OperatorGroupCheck.objection(
                                caches.operatorGroups().inNamespace(namespace))
                        .isEmpty())
                .flatMap(csv -> release.spec().revision(csv.name()))
                .filter(revision -> !store.isBeingWritten(release, revision));
    }

    private List<ReleaseObject> unseen(Release release) {
        Optional<String> csv = toRepair(release).map(Revision::csv);
        List<ReleaseObject> unseen = new ArrayList<>();
        for (ReleaseObject object : release.spec().objects()) {
            if (watch.follows(object.id())
                    && !watch.sees(object.id())
                    && csv.filter(object.csvs()::contains).isPresent()) {
                unseen.add(object);
            } else {
                schedule.notMissing(object.id());
            }
        }
        return unseen;
    }

    private Requeue repair(Release release) {
        List<MissingObject> missing = new ArrayList<>();
        List<Duration> pauses = new ArrayList<>();
        Optional<Revision> revision = toRepair(release);
        if (revision.isEmpty()) {
            // While repair rests, what is known to have been changed must not be forgotten.
            release.status().missing().stream()
                    .filter(known -> known.changed()
                            && !watch.sees(known.id())
                            && ReleaseClaim.of(release, known.id()).isPresent())
                    .forEach(missing::add);
        } else {
            unseen(release)
                    .forEach(
                            object -> pauses.add(examine(store.latest(release), revision.get(), object, missing::add)));
        }
        Release latest = store.latest(release);
        store.report(latest, new ReleaseStatus(missing, latest.status().unpruned()));
        return pauses.stream()
                .min(Comparator.naturalOrder())
                .map(Requeue::after)
                .orElse(Requeue.NEVER);
    }

    /** Returns when to look again. */
    private Duration examine(Release release, Revision revision, ReleaseObject object, Consumer<MissingObject> report) {
        ObjectId id = object.id();
        Optional<ObjectNode> live = api.get(id.type(), id.key());
        if (live.isPresent() && !Owners.isHandedOver(live.get())) {
            noteReplacement(release, object, live.get());
            return POLL.multipliedBy(2);
        }
        // Time that only runs forward, and finer than the clock's whole seconds.
        Instant now = Instant.EPOCH.plusNanos(System.nanoTime());
        Duration pause = live.isPresent() ? Duration.ZERO : schedule.pause(id, now);
        if (live.isEmpty() && (!object.followsBundle() || watch.wasChanged(release, object))) {
            report.accept(new MissingObject(
                    id,
                    true,
                    "%s was deleted, and may have held other values than the bundle's, so it is not put back. Create it again; if it has the annotation %s=true, the bundle's values are written to it."
                            .formatted(id, Annotations.ADOPT)));
        } else if (!pause.isPositive()) {
            restore(release, revision, object, now).ifPresent(report);
        } else {
            // Without its uid it counts as never made, so a successor puts it back although that did not see it go.
            replace(release, object, ObjectKinds.holdsData(id) ? object.withUid("") : object);
            if (schedule.timesRestored(id) >= OFTEN) {
                report.accept(new MissingObject(
                        id,
                        false,
                        id + " keeps being deleted, so it is put back less and less often. Find what deletes it."));
            }
            return pause;
        }
        return POLL;
    }

    /** Somebody has made their own object under the name, which from now on is theirs. */
    private void noteReplacement(Release release, ReleaseObject object, ObjectNode live) {
        schedule.notMissing(object.id());
        watch.forget(object.id());
        if (!new ReleaseClaim(release, object).isOf(live)) {
            Fingerprints shipped = new Fingerprints(object.fingerprints().manifest(), Map.of(), Map.of());
            ReleaseObject found = new ReleaseObject(
                    object.id(), Ownership.FOUND, object.csvs(), JsonTrees.uid(live), object.derived(), shipped);
            replace(release, object, found);
        }
    }

    private void replace(Release release, ReleaseObject object, ReleaseObject next) {
        store.save(
                release,
                release.spec()
                        .withObjects(release.spec().objects().stream()
                                .map(other -> other.equals(object) ? next : other)
                                .toList()));
    }

    private Optional<MissingObject> restore(Release release, Revision revision, ReleaseObject object, Instant now) {
        ObjectId id = object.id();
        String subject = id.kind() + " " + id.name() + " of " + revision.csv();
        Events.Subject about = store.plan(release, revision)
                .map(plan -> ObjectReferences.subject(Kind.INSTALL_PLAN, plan))
                .orElseGet(() -> ObjectReferences.subject(Kind.RELEASE, release));
        try {
            if (restorer.write(release, revision, object)) {
                schedule.restored(id, now);
                events.warning(about, "Restored", subject + " has been put back.");
            }
            return Optional.empty();
        } catch (ExecutionHaltedException | ApiException e) {
            if (isPassing(e)) {
                return Optional.empty();
            }
            MissingObject missing = new MissingObject(id, false, subject + " cannot be put back: " + e.getMessage());
            if (!release.status().missing().contains(missing)) {
                events.warning(about, "RestoreFailed", missing.message());
            }
            return Optional.of(missing);
        }
    }

    private static boolean isPassing(RuntimeException failure) {
        return (failure instanceof ApiException refusal && refusal.isPassing())
                || (failure instanceof ExecutionHaltedException halt
                        && halt.outcome().kind() == ExecutionOutcome.Kind.WAITING);
    }
}
