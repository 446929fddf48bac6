package io.olm4j.controller;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.AbstractEventSource;
import io.javaoperatorsdk.operator.processing.event.source.ResourceAction;
import io.javaoperatorsdk.operator.processing.event.source.controller.ResourceDeleteEvent;
import io.javaoperatorsdk.operator.processing.event.source.controller.ResourceEvent;
import io.olm4j.api.Key;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import java.util.function.Function;

/** The event source of a {@link CacheReconciler}: it turns changes in the shared caches into keys to reconcile. */
public final class ReconcileTriggers<P extends HasMetadata> extends AbstractEventSource<Key, P> {
    private final ControllerRuntime cluster;
    private final Function<Key, P> handles;

    /** For each key that nothing has woken since its last reconciliation, a token of that one. */
    private final Map<Key, Object> finished = new HashMap<>();

    ReconcileTriggers(ControllerRuntime cluster, Function<Key, P> handles) {
        super(Key.class, "caches");
        this.cluster = cluster;
        this.handles = handles;
    }

    /** Reconciles each object of the cache under its own key: at the start, on each change, and when it goes. */
    public <T> void on(Cache<T> cache) {
        on(cache, (key, _) -> List.of(key));
    }

    /** Reconciles the keys that an object concerns: at the start, and on a change both its old and its new keys. */
    public <T> void on(Cache<T> cache, BiFunction<Key, T, ? extends Collection<Key>> concerns) {
        cache.onChange((key, before, after) -> {
            if (cluster.isLeading()) {
                Set<Key> keys = new HashSet<>();
                if (before != null) {
                    keys.addAll(concerns.apply(key, before));
                }
                if (after != null) {
                    keys.addAll(concerns.apply(key, after));
                }
                keys.forEach(this::fire);
            }
        });
        cluster.whenLeading(() -> cache.keys().stream()
                .flatMap(key -> cache.get(key).stream().flatMap(value -> concerns.apply(key, value).stream()))
                .distinct()
                .forEach(this::fire));
    }

    /** Reconciles a key soon. Any thread may call it; a standby ignores it. */
    public synchronized void fire(Key key) {
        if (cluster.isLeading()) {
            finished.remove(key);
            getEventHandler().handleEvent(new ResourceEvent(ResourceAction.UPDATED, id(key), handles.apply(key)));
        }
    }

    synchronized void beginning(Key key) {
        finished.remove(key);
    }

    /** Frees the SDK's state for a key once that is idle, since the SDK would drop a pending event along with it. */
    synchronized void finish(Key key, Context<P> context) {
        if (!context.isNextReconciliationImminent()) {
            Object token = new Object();
            finished.put(key, token);
            CompletableFuture.delayedExecutor(10, TimeUnit.SECONDS).execute(() -> forget(key, token));
        }
    }

    private synchronized void forget(Key key, Object token) {
        if (finished.remove(key, token)) {
            getEventHandler()
                    .handleEvent(new ResourceDeleteEvent(ResourceAction.DELETED, id(key), handles.apply(key), false));
        }
    }

    @Override
    public Set<Key> getSecondaryResources(P primary) {
        return Set.of();
    }

    private static ResourceID id(Key key) {
        return new ResourceID(key.name(), key.namespace().isEmpty() ? null : key.namespace());
    }
}
