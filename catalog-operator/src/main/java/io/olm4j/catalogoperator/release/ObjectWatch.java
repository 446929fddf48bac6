package io.olm4j.catalogoperator.release;

import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.api.release.ObjectId;
import io.olm4j.api.release.Release;
import io.olm4j.api.release.ReleaseObject;
import io.olm4j.catalogoperator.cache.Caches;
import io.olm4j.controller.Cache;
import io.olm4j.controller.ControllerRuntime;
import io.olm4j.naming.Labels;
import io.olm4j.release.ObjectKinds;
import io.olm4j.release.ReleaseClaim;
import io.olm4j.release.ValueHashes;
import jakarta.inject.Singleton;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows the kinds of object that are repaired, and remembers what each held when it was deleted. */
@Singleton
public final class ObjectWatch {
    private static final List<Kind> KINDS = List.of(
            Kind.SERVICE_ACCOUNT,
            Kind.ROLE,
            Kind.ROLE_BINDING,
            Kind.CLUSTER_ROLE,
            Kind.CLUSTER_ROLE_BINDING,
            Kind.SERVICE,
            Kind.CONFIG_MAP,
            Kind.SECRET);

    private final ReleaseStore store;

    /** A hash of each object's content, and nothing of the content itself. */
    private final Map<Kind, Cache<String>> contents = new LinkedHashMap<>();

    private final Map<ObjectId, String> lastContents = new ConcurrentHashMap<>();

    ObjectWatch(ControllerRuntime cluster, Caches caches, ReleaseStore store) {
        this.store = store;
        for (Kind kind : KINDS) {
            Cache<String> cache = cluster.watch(kind)
                    .withLabel(Labels.MANAGED, "true")
                    .as(object -> ObjectKinds.isGenerated(object) ? "" : ValueHashes.ofContent(object));
            cache.onChange((key, before, after) -> note(ObjectId.of(kind, key), before, after));
            contents.put(kind, cache);
        }
        caches.releases()
                .onChange((_, _, _) ->
                        lastContents.keySet().removeIf(id -> store.listing(id).isEmpty()));
    }

    /** The listener hears the releases that have an object which has come or gone. */
    public void onChange(Consumer<Key> listener) {
        contents.forEach((kind, cache) -> cache.onChange((key, before, after) -> {
            if (before == null || after == null) {
                store.listing(ObjectId.of(kind, key)).forEach(listener);
            }
        }));
    }

    public boolean follows(ObjectId id) {
        return contents.containsKey(id.type());
    }

    /** False also of an object that exists without OLM's label. */
    public boolean sees(ObjectId id) {
        Cache<String> cache = contents.get(id.type());
        return cache != null && cache.get(id.key()).isPresent();
    }

    /** For an object that has only lost its label, and may now change unseen. */
    public void forget(ObjectId id) {
        lastContents.remove(id);
    }

    /**
     * Whether a missing object may have held somebody's values. If this process did not see it go, a Secret or
     * ConfigMap is taken to have: a password that silently goes back to the shipped one is worse than none.
     */
    public boolean wasChanged(Release release, ReleaseObject object) {
        ObjectId id = object.id();
        boolean blank = object.fingerprints().shipped().isEmpty() && !ObjectKinds.holdsData(id);
        if (object.uid().isEmpty() || blank) {
            return false;
        }
        String last = lastContents.get(id);
        if (last == null) {
            return ObjectKinds.holdsData(id)
                    || release.status().missing().stream()
                            .anyMatch(
                                    missing -> missing.changed() && missing.id().equals(id));
        }
        return Stream.concat(
                        Stream.of(object),
                        store.otherClaims(release, id).stream().map(ReleaseClaim::object))
                .map(ValueHashes::ofContent)
                .noneMatch(last::equals);
    }

    private void note(ObjectId id, @Nullable String before, @Nullable String after) {
        if (before != null && after == null && !store.listing(id).isEmpty()) {
            lastContents.put(id, before);
        } else {
            lastContents.remove(id);
        }
    }
}
