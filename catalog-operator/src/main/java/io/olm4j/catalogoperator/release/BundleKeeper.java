package io.olm4j.catalogoperator.release;

import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.api.release.ObjectId;
import io.olm4j.api.release.Release;
import io.olm4j.api.release.Revision;
import io.olm4j.catalog.BundleOrigin;
import io.olm4j.catalogoperator.bundle.BundleFetchQueue;
import io.olm4j.catalogoperator.bundle.model.BundleState;
import io.olm4j.catalogoperator.bundle.model.KeptBundle;
import io.olm4j.catalogoperator.cache.ObjectReferences;
import io.olm4j.catalogoperator.release.model.Revisions;
import io.olm4j.controller.ApiException;
import io.olm4j.controller.ControllerRuntime;
import io.olm4j.controller.Events;
import io.olm4j.controller.ResourceClient;
import io.olm4j.json.JsonTrees;
import io.olm4j.release.ReleaseMarks;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Keeps in the cluster the bundles that a rollback may need, while the Subscription asks for rollbacks. It also keeps
 * the running bundle if that has no image, since repair would otherwise depend on its catalog.
 */
@Singleton
final class BundleKeeper {
    private final ResourceClient api;
    private final BundleFetchQueue bundles;
    private final ObjectWatch watch;
    private final Events events;

    BundleKeeper(ControllerRuntime cluster, BundleFetchQueue bundles, ObjectWatch watch, Events events) {
        this.api = cluster.api();
        this.bundles = bundles;
        this.watch = watch;
        this.events = events;
    }

    /** Returns whether every bundle that is wanted is kept. */
    boolean settle(Release release, boolean rollsBack) {
        List<Revision> revisions = release.spec().revisions();
        List<Revision> wanted = wanted(revisions, rollsBack);
        boolean settled = true;
        for (Revision revision : revisions) {
            Key key = KeptBundle.keyOf(release.getMetadata().getNamespace(), revision.digest());
            boolean kept = watch.sees(ObjectId.of(Kind.SECRET, key));
            if (kept && !wanted.contains(revision)) {
                api.get(Kind.SECRET, key)
                        .filter(secret -> !JsonTrees.find(
                                        secret.at("/metadata/ownerReferences"),
                                        "uid",
                                        release.getMetadata().getUid())
                                .isMissingNode())
                        .ifPresent(secret -> api.delete(Kind.SECRET, key, JsonTrees.uid(secret)));
            } else if (!kept && wanted.contains(revision)) {
                settled &= keep(release, revision);
            }
        }
        return settled;
    }

    private static List<Revision> wanted(List<Revision> revisions, boolean rollsBack) {
        Stream<Revision> running = revisions.stream()
                .limit(1)
                .filter(revision -> rollsBack || revision.image().isEmpty());
        Stream<Revision> lastGood = revisions.stream()
                .skip(1)
                .filter(revision -> rollsBack && revision.hasSucceeded())
                .limit(1);
        return Stream.concat(running, lastGood)
                .filter(revision -> !revision.digest().isEmpty())
                .toList();
    }

    private boolean keep(Release release, Revision revision) {
        String namespace = release.getMetadata().getNamespace();
        BundleOrigin origin = Revisions.originOf(revision);
        if (bundles.unpack(namespace, origin) instanceof BundleState.Failed failed) {
            return warn(release, revision, failed.message());
        }
        Optional<String> json = bundles.storedText(origin);
        try {
            json.map(text -> KeptBundle.secret(namespace, revision.digest(), text))
                    .ifPresent(secret -> {
                        JsonTrees.addOwner(secret, new ReleaseMarks(release).asOwner());
                        api.create(Kind.SECRET, secret);
                    });
            return json.isPresent();
        } catch (ApiException e) {
            return warn(release, revision, String.valueOf(e.getMessage()));
        }
    }

    private boolean warn(Release release, Revision revision, String cause) {
        events.standingWarning(
                release.getMetadata().getUid() + "." + revision.digest(),
                ObjectReferences.subject(Kind.RELEASE, release),
                "BundleNotKept",
                "Putting " + revision.csv() + " back depends on its catalog or image, since its bundle cannot be kept: "
                        + cause);
        return false;
    }
}
