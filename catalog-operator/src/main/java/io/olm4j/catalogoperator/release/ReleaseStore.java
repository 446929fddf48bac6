package io.olm4j.catalogoperator.release;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.api.installplan.InstallPlan;
import io.olm4j.api.release.ObjectId;
import io.olm4j.api.release.Release;
import io.olm4j.api.release.ReleaseObject;
import io.olm4j.api.release.ReleaseSpec;
import io.olm4j.api.release.ReleaseStatus;
import io.olm4j.api.release.Revision;
import io.olm4j.catalogoperator.cache.Caches;
import io.olm4j.catalogoperator.cache.ObjectReferences;
import io.olm4j.catalogoperator.cache.Subscribers;
import io.olm4j.catalogoperator.installplan.steps.InstallPlans;
import io.olm4j.controller.Cache;
import io.olm4j.controller.ControllerRuntime;
import io.olm4j.controller.Requeue;
import io.olm4j.controller.ResourceClient;
import io.olm4j.naming.Hashes;
import io.olm4j.release.InstalledCsv;
import io.olm4j.release.InstalledOperator;
import io.olm4j.release.ReleaseClaim;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds and writes Releases. Whoever writes one holds its lock. */
@Singleton
public final class ReleaseStore {
    private static final Duration LOCK_PAUSE = Duration.ofMillis(500);
    private static final int LONGEST_NAME = 63;

    private final ControllerRuntime cluster;
    private final Caches caches;
    private final Subscribers subscribers;
    private final ObjectLocks locks;
    private final Cache<Release> releases;
    private final Cache<Release>.Index<Key> byCsv;
    private final Cache<Release>.Index<Key> byPackage;
    private final Cache<Release>.Index<ObjectId> byObject;

    ReleaseStore(ControllerRuntime cluster, Caches caches, Subscribers subscribers, ObjectLocks locks) {
        this.cluster = cluster;
        this.caches = caches;
        this.subscribers = subscribers;
        this.locks = locks;
        releases = caches.releases();
        byCsv = releases.index(release -> release.spec().csvNames().stream()
                .map(csv -> new Key(namespaceOf(release), csv))
                .toList());
        byPackage = releases.index(
                release -> List.of(new Key(namespaceOf(release), release.spec().packageName())));
        byObject = releases.index(release ->
                release.spec().objects().stream().map(ReleaseObject::id).toList());
    }

    public Optional<Release> ofCsv(Key csv) {
        return byCsv.get(csv).stream().findFirst();
    }

    public Optional<Release> ofPackage(String namespace, String packageName) {
        return byPackage.get(new Key(namespace, packageName)).stream().findFirst();
    }

    /** The release that has one of these ClusterServiceVersions or the package, or else a new one that is not saved. */
    public Release findOrBegin(String namespace, List<String> csvs, String packageName) {
        return csvs.stream()
                .flatMap(csv -> ofCsv(new Key(namespace, csv)).stream())
                .findFirst()
                .or(() -> ofPackage(namespace, packageName))
                .orElseGet(() -> blank(namespace, packageName));
    }

    /** The same release as it is now. */
    public Release latest(Release release) {
        return releases.get(keyOf(release))
                .orElseGet(() -> blank(namespaceOf(release), release.spec().packageName()));
    }

    public List<Key> listing(ObjectId id) {
        return byObject.keys(id);
    }

    /** The entries for an object of the installed releases but this one. */
    public List<ReleaseClaim> otherClaims(Release release, ObjectId id) {
        return byObject.get(id).stream()
                .filter(other -> !keyOf(other).equals(keyOf(release)))
                .filter(other -> running(other).isPresent() || subscriber(other).isPresent())
                .flatMap(other -> ReleaseClaim.of(other, id).stream())
                .toList();
    }

    public List<InstalledOperator> installedOperators() {
        return caches.csvs().keys().stream()
                .flatMap(key -> operator(key).stream())
                .toList();
    }

    public Optional<InstalledOperator> operator(Key csvKey) {
        return caches.csvs()
                .get(csvKey)
                .map(csv -> new InstalledOperator(
                        csvKey.namespace(),
                        csv.name(),
                        ofCsv(csvKey)
                                .map(release -> release.spec().packageName())
                                .orElseGet(csv::packageName),
                        csv.version()));
    }

    /** The newest of its ClusterServiceVersions that exists. */
    public Optional<InstalledCsv> running(Release release) {
        return release.spec().csvNames().stream()
                .flatMap(csv -> caches.csvs().get(namespaceOf(release), csv).stream())
                .findFirst();
    }

    public Optional<Subscribers.Subscriber> subscriber(Release release) {
        return subscribers.of(
                namespaceOf(release),
                release.spec().packageName(),
                release.spec().csvNames());
    }

    public Optional<InstallPlan> plan(Release release, Revision revision) {
        return caches.installPlans().get(namespaceOf(release), revision.installPlan());
    }

    /** Whether the plan of a revision has steps left. */
    public boolean isBeingWritten(Release release, Revision revision) {
        return plan(release, revision)
                .filter(plan -> !InstallPlans.isComplete(plan))
                .isPresent();
    }

    /** The API with the rights of the group's account, or else of the account that installed the release. */
    public ResourceClient scoped(Release release) {
        String namespace = namespaceOf(release);
        Stream<@Nullable String> ofGroups = caches.operatorGroups().inNamespace(namespace).stream()
                .map(group -> group.spec().serviceAccountName());
        return Stream.concat(
                        ofGroups, release.spec().revisions().stream().limit(1).map(Revision::serviceAccount))
                .filter(account -> account != null && !account.isEmpty())
                .findFirst()
                .map(account -> cluster.api().asServiceAccount(new Key(namespace, account)))
                .orElseGet(cluster::api);
    }

    /** Works on the latest state of a release under its lock and its objects' locks, or asks to be called again. */
    public Requeue whenFree(Release seen, Function<Release, Requeue> work) {
        Optional<ObjectLocks.Hold> hold = locks.tryHold(lockIds(seen));
        if (hold.isEmpty()) {
            return Requeue.after(LOCK_PAUSE);
        }
        try (var _ = hold.get()) {
            Release latest = latest(seen);
            return lockIds(latest).equals(lockIds(seen)) ? work.apply(latest) : Requeue.after(Duration.ZERO);
        }
    }

    public static ObjectId idOf(Release release) {
        return ObjectId.of(Kind.RELEASE, keyOf(release));
    }

    /** Writes nothing if the stored spec is this one. */
    public Release save(Release release, ReleaseSpec spec) {
        boolean stored = release.getMetadata().getUid() != null;
        if (stored && spec.equals(release.spec())) {
            return release;
        }
        ObjectNode tree = cluster.tree(with(release, spec));
        return cluster.read(
                stored
                        ? cluster.api().update(Kind.RELEASE, tree)
                        : cluster.api().create(Kind.RELEASE, tree),
                Release.class);
    }

    public Release report(Release release, ReleaseStatus status) {
        if (status.equals(release.status())) {
            return release;
        }
        String version = release.getMetadata().getResourceVersion();
        return cluster.read(
                cluster.api().replaceStatus(Kind.RELEASE, keyOf(release), version, cluster.tree(status)),
                Release.class);
    }

    public void delete(Release release) {
        cluster.api().delete(Kind.RELEASE, keyOf(release), release.getMetadata().getUid());
    }

    /** A copy with another spec, which is not saved. */
    public static Release with(Release release, ReleaseSpec spec) {
        Release copy = new Release();
        copy.setMetadata(release.getMetadata());
        copy.setStatus(release.getStatus());
        copy.setSpec(spec);
        return copy;
    }

    private static List<ObjectId> lockIds(Release release) {
        return Stream.concat(
                        Stream.of(idOf(release)),
                        release.spec().objects().stream().map(ReleaseObject::id))
                .toList();
    }

    /** A package's name is free text, and an object's is not. */
    private Release blank(String namespace, String packageName) {
        boolean usable = packageName.length() <= LONGEST_NAME
                && packageName.matches("[a-z0-9]([-a-z0-9]*[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*")
                && releases.get(namespace, packageName).isEmpty();
        Release release = new Release();
        release.getMetadata().setNamespace(namespace);
        release.getMetadata().setName(usable ? packageName : "release-" + Hashes.fnv(packageName));
        release.setSpec(ReleaseSpec.empty(packageName));
        return release;
    }

    private static String namespaceOf(Release release) {
        return release.getMetadata().getNamespace();
    }

    private static Key keyOf(Release release) {
        return ObjectReferences.keyOf(release);
    }
}
