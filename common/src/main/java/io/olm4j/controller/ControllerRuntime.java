package io.olm4j.controller;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * One process's view of the cluster. Declare the caches with {@link #watch}, then {@link #start}: the caches fill, the
 * process waits to become the leader, and only then do its {@link CacheReconciler}s run.
 */
public final class ControllerRuntime implements AutoCloseable {
    private static final Logger LOG = Logger.getLogger(ControllerRuntime.class);

    private final KubernetesClient client;
    private final String component;
    private final ApiTransport transport;
    private final WriteBudget budget = new WriteBudget(System::nanoTime);
    private final List<Cache<?>> caches = new CopyOnWriteArrayList<>();
    private final List<Informer> informers = new CopyOnWriteArrayList<>();
    private final List<Thread> threads = new CopyOnWriteArrayList<>();
    private final UnreadableObjects unreadable = new UnreadableObjects(this);
    private final CompletableFuture<Void> leading = new CompletableFuture<>();
    private volatile @Nullable Leadership leadership;
    private volatile boolean filled;
    private volatile boolean closed;

    /** The component is the name under which this process writes, records Events and holds its lease. */
    public ControllerRuntime(KubernetesClient client, String component) {
        this.client = client;
        this.component = component;
        this.transport = new ApiTransport(client);
    }

    /** Caches that watch the same objects in the same way share one connection. */
    public Watch watch(Kind kind) {
        return new Watch(this, kind);
    }

    public ResourceClient api() {
        return new ResourceClient(
                this, transport, null, false, false, warning -> LOG.debugf("The API server warns: %s", warning));
    }

    public <T> T read(JsonNode tree, Class<T> model) {
        return client.getKubernetesSerialization().convertValue(ObjectLimits.unmarked(tree), model);
    }

    public ObjectNode tree(Object model) {
        return client.getKubernetesSerialization().convertValue(model, ObjectNode.class);
    }

    /** Returns at once. Without a namespace for the lease there is no election, and this process leads. */
    public void start(@Nullable String leaseNamespace) {
        var _ = follow().thenRun(() -> {
            if (leaseNamespace == null) {
                leading.complete(null);
            } else {
                Leadership election = new Leadership(
                        transport,
                        new Key(leaseNamespace, component),
                        () -> leading.complete(null),
                        ControllerRuntime::restartAsStandby);
                leadership = election;
                election.seek();
            }
        });
    }

    /** In place of {@link #start}, for a process that only reads. It never leads. */
    public CompletableFuture<Void> follow() {
        CompletableFuture<?>[] fillings =
                caches.stream()
                        .collect(Collectors.groupingBy(cache -> cache.watch().identity()))
                        .values()
                        .stream()
                        .map(this::startInformer)
                        .toArray(CompletableFuture<?>[]::new);
        return CompletableFuture.allOf(fillings).thenRun(() -> filled = true);
    }

    /** Why not every cache is filled; empty once all are. */
    public Optional<String> awaited() {
        return filled
                ? Optional.empty()
                : informers.stream()
                        .flatMap(informer -> informer.awaited().stream())
                        .findFirst()
                        .or(() -> Optional.of("its caches"));
    }

    /** Whether every cache has been filled. This is readiness, for a standby too. */
    public boolean isFilled() {
        return filled;
    }

    /** False once a cache has stopped following the cluster for good. This is liveness. */
    public boolean isAlive() {
        return closed || threads.stream().allMatch(Thread::isAlive);
    }

    public boolean isLeading() {
        return leading.isDone() && !closed;
    }

    /** Runs a quick action once the caches are filled and this process leads. */
    public void whenLeading(Runnable action) {
        var _ = leading.thenRun(action).exceptionally(failure -> {
            LOG.error("Cannot begin work as the leader", failure);
            return null;
        });
    }

    /** Stops writing, then gives up the lease, so that a successor need not wait for it to expire. */
    @Override
    public void close() {
        closed = true;
        threads.forEach(Thread::interrupt);
        Leadership election = leadership;
        if (election != null) {
            election.resign();
        }
    }

    /** How many writes have been put off because they were part of a loop. */
    public long throttledWrites() {
        return budget.refusals();
    }

    WriteBudget budget() {
        return budget;
    }

    String component() {
        return component;
    }

    <T> Cache<T> add(Cache<T> cache) {
        if (!informers.isEmpty()) {
            throw new IllegalStateException("The cache of " + cache.kind().plural() + " was declared after the start");
        }
        caches.add(cache);
        return cache;
    }

    void observe(Kind kind, ObjectNode object, boolean metadataOnly) {
        cachesOf(kind).stream()
                .filter(cache -> !metadataOnly || cache.watch().isMetadataOnly())
                .forEach(cache -> cache.answered(object));
    }

    List<Runnable> prepareRemoval(Kind kind, Key key) {
        return cachesOf(kind).stream().map(cache -> cache.prepareRemoval(key)).toList();
    }

    void reportUnreadable(Events.Subject subject, String what) {
        unreadable.report(subject, what);
    }

    void checkMayWrite() {
        Leadership election = leadership;
        if (closed || (election != null && !election.isHeld())) {
            throw new ApiException(0, "NotLeading", "this replica does not hold the lease, so it may not write");
        }
    }

    private static void restartAsStandby() {
        Runtime.getRuntime().halt(1);
    }

    private List<Cache<?>> cachesOf(Kind kind) {
        return caches.stream().filter(cache -> cache.kind().equals(kind)).toList();
    }

    private CompletableFuture<Void> startInformer(List<Cache<?>> alike) {
        Informer informer = new Informer(transport, alike, Informer.LONGEST_WATCH);
        informers.add(informer);
        threads.add(Thread.ofPlatform()
                .daemon()
                .name("watch-" + alike.getFirst().kind().plural())
                .start(informer));
        return informer.filled();
    }
}
