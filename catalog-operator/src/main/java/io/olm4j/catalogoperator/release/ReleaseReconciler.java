package io.olm4j.catalogoperator.release;

import static io.olm4j.json.JsonTrees.object;

import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.api.csv.CsvPhase;
import io.olm4j.api.release.Release;
import io.olm4j.api.release.ReleaseSpec;
import io.olm4j.api.release.Revision;
import io.olm4j.catalogoperator.cache.Caches;
import io.olm4j.catalogoperator.cache.ObjectReferences;
import io.olm4j.catalogoperator.cache.Subscribers;
import io.olm4j.catalogoperator.config.Settings;
import io.olm4j.catalogoperator.installplan.steps.InstallPlans;
import io.olm4j.catalogoperator.release.model.Revisions;
import io.olm4j.controller.CacheReconciler;
import io.olm4j.controller.ControllerRuntime;
import io.olm4j.controller.ReconcileTriggers;
import io.olm4j.controller.Requeue;
import io.olm4j.controller.ResourceClient;
import io.olm4j.csv.CopyMarks;
import io.olm4j.release.InstalledCsv;
import io.olm4j.resolution.MoveDirection;
import io.olm4j.version.Version;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Keeps each record true to its operator: recovers it, notes outcomes and config, and prunes when the time has come. */
@Singleton
@ControllerConfiguration(name = "release")
final class ReleaseReconciler extends CacheReconciler<Release> {
    /** The rights of a group's account are not watched. */
    private static final Duration RETRY = Duration.ofSeconds(15);

    private final ResourceClient api;
    private final Caches caches;
    private final Subscribers subscribers;
    private final ReleaseStore store;
    private final ReleaseRecovery recovery;
    private final ReleasePruner pruner;
    private final BundleKeeper keeper;

    ReleaseReconciler(
            ControllerRuntime cluster,
            Caches caches,
            Subscribers subscribers,
            ReleaseStore store,
            ReleaseRecovery recovery,
            ReleasePruner pruner,
            BundleKeeper keeper,
            Settings settings) {
        super(cluster, Release::new, settings.resync());
        this.api = cluster.api();
        this.caches = caches;
        this.subscribers = subscribers;
        this.store = store;
        this.recovery = recovery;
        this.pruner = pruner;
        this.keeper = keeper;
    }

    @Override
    protected void watch(ReconcileTriggers<Release> triggers) {
        triggers.on(caches.releases());
        triggers.on(caches.csvs(), (key, csv) -> keys(releaseOf(key.namespace(), csv)));
        triggers.on(
                subscribers.cache(),
                (key, subscriber) -> keys(caches.csvs()
                        .get(key.namespace(), subscriber.csv())
                        .flatMap(csv -> releaseOf(key.namespace(), csv))
                        .or(() -> store.ofPackage(key.namespace(), subscriber.packageName()))));
        triggers.on(
                caches.installPlans(),
                (key, plan) -> plan.spec().clusterServiceVersionNames().stream()
                        .flatMap(csv -> keys(store.ofCsv(new Key(key.namespace(), csv))).stream())
                        .toList());
    }

    @Override
    protected Requeue reconcile(Key key) {
        return caches.releases()
                .get(key)
                .or(() -> unrecorded(key).stream().findFirst().flatMap(csv -> releaseOf(key.namespace(), csv)))
                .filter(release -> !release.isMarkedForDeletion())
                .map(release -> store.whenFree(release, this::update))
                .orElse(Requeue.NEVER);
    }

    private Requeue update(Release seen) {
        Release release = recovery.recover(seen, unrecorded(ObjectReferences.keyOf(seen)));
        if (release.getMetadata().getUid() == null) {
            return Requeue.NEVER;
        }
        release = store.save(release, observed(release));
        boolean kept = keepBundles(release);
        List<Revision> revisions = release.spec().revisions();
        if (!revisions.isEmpty() && store.isBeingWritten(release, revisions.getFirst())) {
            return Requeue.RESYNC;
        }
        Optional<InstalledCsv> running = store.running(release);
        if (running.isEmpty() && isGone(release)) {
            release = pruner.pruneWithCsv(release);
            if (release.spec().objects().isEmpty() && store.subscriber(release).isEmpty()) {
                store.delete(release);
                return Requeue.NEVER;
            }
        } else if (running.isPresent() && running.get().phase() == CsvPhase.SUCCEEDED) {
            release = pruner.pruneDropped(release, running.get().name());
            forgetDowngrade(release, running.get());
        }
        return kept && release.status().unpruned().isEmpty() ? Requeue.RESYNC : Requeue.after(RETRY);
    }

    private boolean keepBundles(Release release) {
        return store.subscriber(release)
                .map(subscriber -> keeper.settle(release, subscriber.rollsBack()))
                .orElse(true);
    }

    /** After a hand-back, the original OLM would hang on upgrading to the version that this one says it replaces. */
    private void forgetDowngrade(Release release, InstalledCsv csv) {
        Key key = new Key(release.getMetadata().getNamespace(), csv.name());
        boolean wentBack = release.spec()
                .revision(csv.name())
                .flatMap(revision -> store.plan(release, revision))
                .filter(plan -> InstallPlans.directionOf(plan, csv.name()) != MoveDirection.FORWARD)
                .isPresent();
        if (wentBack
                && !csv.replaces().isEmpty()
                && caches.csvs().get(key.namespace(), csv.replaces()).isEmpty()) {
            api.patch(Kind.CSV, key, object("spec", object().putNull("replaces")));
        }
    }

    private ReleaseSpec observed(Release release) {
        String namespace = release.getMetadata().getNamespace();
        ReleaseSpec spec = release.spec()
                .withRevisions(release.spec().revisions().stream()
                        .map(revision -> {
                            InstalledCsv csv =
                                    caches.csvs().get(namespace, revision.csv()).orElse(null);
                            return csv == null && store.isBeingWritten(release, revision)
                                    ? revision
                                    : Revisions.judged(revision, csv);
                        })
                        .toList());
        return store.subscriber(release)
                .map(subscriber -> subscriber.recordedIn(spec))
                .orElseGet(() -> store.running(release).isPresent() ? spec : spec.withOverrides(null, null));
    }

    /**
     * The cache leaves out what it cannot read, which is no ground for deleting anything. What a hand-written plan made
     * for no operator has none to go with.
     */
    private boolean isGone(Release release) {
        return !release.spec().csvNames().contains("")
                && release.spec().csvNames().stream()
                        .flatMap(csv ->
                                api.get(Kind.CSV, new Key(release.getMetadata().getNamespace(), csv)).stream())
                        .allMatch(CopyMarks::isMadeByOlm);
    }

    /** The operators that belong in a release and are not in it, oldest first. */
    private List<InstalledCsv> unrecorded(Key release) {
        String namespace = release.namespace();
        return caches.csvs().inNamespace(namespace).stream()
                .filter(csv -> !csv.terminating()
                        && store.ofCsv(new Key(namespace, csv.name())).isEmpty())
                .filter(csv -> keys(releaseOf(namespace, csv)).contains(release))
                .sorted(Comparator.comparing((InstalledCsv csv) -> !csv.isMakingWay())
                        .thenComparing(
                                csv -> Version.parseLenient(csv.version()).orElse(Version.of(0, 0, 0))))
                .toList();
    }

    /** An operator that was applied by hand and has no Subscription gets no record. */
    private Optional<Release> releaseOf(String namespace, InstalledCsv csv) {
        return store.ofCsv(new Key(namespace, csv.name()))
                .or(() -> Optional.of(csv.packageName())
                        .filter(name -> !name.isEmpty())
                        .or(() -> subscribers
                                .of(namespace, "", List.of(csv.name()))
                                .map(Subscribers.Subscriber::packageName))
                        .map(name -> store.findOrBegin(namespace, List.of(), name)));
    }

    private static List<Key> keys(Optional<Release> release) {
        return release.map(ObjectReferences::keyOf).stream().toList();
    }
}
