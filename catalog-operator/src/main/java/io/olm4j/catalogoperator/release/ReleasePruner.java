package io.olm4j.catalogoperator.release;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Kind;
import io.olm4j.api.release.ObjectId;
import io.olm4j.api.release.Release;
import io.olm4j.api.release.ReleaseObject;
import io.olm4j.api.release.ReleaseStatus;
import io.olm4j.catalogoperator.cache.ObjectReferences;
import io.olm4j.controller.ApiException;
import io.olm4j.controller.ControllerRuntime;
import io.olm4j.controller.Events;
import io.olm4j.controller.ResourceClient;
import io.olm4j.json.JsonTrees;
import io.olm4j.release.Pruning;
import io.olm4j.release.ReleaseClaim;
import io.olm4j.release.ReleaseMarks;
import io.olm4j.uninstall.PriorityClasses;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Removes what a release no longer needs, as far as that is its own. Its callers hold the locks. */
@Singleton
public final class ReleasePruner {
    private final ResourceClient api;
    private final ReleaseStore store;
    private final Events events;

    ReleasePruner(ControllerRuntime cluster, ReleaseStore store, Events events) {
        this.api = cluster.api();
        this.store = store;
        this.events = events;
    }

    /** After an upgrade has succeeded, or was given up: what the running version does not ship goes. */
    Release pruneDropped(Release release, String runningCsv) {
        Attempt attempt = new Attempt(release);
        for (ReleaseObject object : release.spec().objects()) {
            if (object.csvs().contains(runningCsv)) {
                attempt.kept.add(object.withCsvs(List.of(runningCsv)));
            } else {
                read(object).ifPresent(live -> attempt.prune(object, live));
            }
        }
        return attempt.finish();
    }

    /**
     * After its last ClusterServiceVersion has gone: what that owned goes. Whatever stays is kept on record, so that
     * the next install knows it for its own.
     */
    Release pruneWithCsv(Release release) {
        boolean subscribed = store.subscriber(release).isPresent();
        Map<ReleaseObject, ObjectNode> due = new LinkedHashMap<>();
        List<ReleaseObject> kept = new ArrayList<>();
        for (ReleaseObject object : release.spec().objects()) {
            Optional<ObjectNode> live = read(object);
            Pruning pruning = live.map(found -> decide(release, object, found)).orElse(new Pruning.Ignore());
            if (pruning instanceof Pruning.Ignore) {
                Optional.of(object).filter(_ -> subscribed).ifPresent(kept::add);
            } else if (!new ReleaseMarks(release).goesWithCsv(live.orElseThrow())
                    || pruning.equals(new Pruning.LeaveToUser(live.orElseThrow()))) {
                kept.add(object);
            } else {
                // Without its uid, an object that is gone counts as never made, and not as lost with data in it.
                due.put(pruning instanceof Pruning.Delete ? object.withUid("") : object, live.orElseThrow());
            }
        }
        Attempt attempt = new Attempt(store.save(
                release,
                release.spec()
                        .withObjects(Stream.concat(kept.stream(), due.keySet().stream())
                                .toList())));
        attempt.kept.addAll(kept);
        due.forEach((object, live) -> {
            if (attempt.prune(object, live) instanceof Pruning.LeaveToUser) {
                attempt.kept.add(object);
            }
        });
        return attempt.finish();
    }

    /** For a cascading uninstall: everything goes, and the record last. Throws the first refusal. */
    public void purge(Release release) {
        for (ReleaseObject object : release.spec().objects()) {
            read(object).ifPresent(live -> apply(release, object, live));
        }
        store.delete(release);
    }

    private Optional<ObjectNode> read(ReleaseObject object) {
        return Pruning.concerns(object)
                ? api.get(object.id().type(), object.id().key())
                : Optional.empty();
    }

    private Pruning decide(Release release, ReleaseObject object, ObjectNode live) {
        boolean usedByOthers = !store.otherClaims(release, object.id()).isEmpty()
                || PriorityClasses.isUsedByOthers(api, release, object.id());
        return Pruning.decide(new ReleaseClaim(release, object), live, usedByOthers);
    }

    /** Each write is made only to the version that was judged, so an edit in between is never lost. */
    private Pruning apply(Release release, ReleaseObject object, ObjectNode live) {
        ObjectId id = object.id();
        // What goes with the operator needs no rights of the group's account, as with the garbage collector.
        ResourceClient writer = new ReleaseMarks(release).goesWithCsv(live) ? api : store.scoped(release);
        Pruning pruning = decide(release, object, live);
        switch (pruning) {
            case Pruning.Ignore _ -> {}
            case Pruning.Delete _ ->
                writer.deleteUnchanged(id.type(), id.key(), JsonTrees.text(live, "/metadata/resourceVersion"));
            case Pruning.LeaveToOthers(ObjectNode next) -> update(api, id, live, next);
            case Pruning.LeaveToUser(ObjectNode next) -> {
                update(writer, id, live, next);
                events.standingWarning(
                        JsonTrees.uid(live) + ".kept",
                        ObjectReferences.subject(Kind.RELEASE, release),
                        "ObjectKept",
                        id
                                + " is no longer needed, but holds values that somebody else put there. Delete it if they can go.");
            }
        }
        return pruning;
    }

    private static void update(ResourceClient writer, ObjectId id, ObjectNode live, ObjectNode next) {
        if (!next.equals(live)) {
            writer.update(id.type(), next);
        }
    }

    /** One go over a release, in which an object that cannot be pruned holds up no other. */
    private final class Attempt {
        private final Release release;
        private final List<ReleaseObject> kept = new ArrayList<>();
        private final List<String> refusals = new ArrayList<>();

        Attempt(Release release) {
            this.release = release;
        }

        Pruning prune(ReleaseObject object, ObjectNode live) {
            try {
                return apply(release, object, live);
            } catch (ApiException e) {
                if (e.isPassing()) {
                    throw e;
                }
                kept.add(object);
                refusals.add(object.id() + " cannot be removed: " + e.getMessage());
                return new Pruning.Ignore();
            }
        }

        Release finish() {
            Release saved = store.save(release, release.spec().withObjects(kept));
            return store.report(saved, new ReleaseStatus(saved.status().missing(), refusals));
        }
    }
}
