package io.olm4j.packageserver.listing;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The current snapshot, and the recent ones from which a watch or a paged list can still go on. */
public final class SnapshotHistory {
    private static final int MOST_KEPT = 32;
    private static final Duration KEPT_FOR = Duration.ofMinutes(5);

    private record Past(ManifestSnapshot snapshot, Instant ended) {}

    private final Clock clock;
    private final Deque<Past> newestFirst = new ArrayDeque<>();
    private final Set<Runnable> listeners = ConcurrentHashMap.newKeySet();
    private volatile ManifestSnapshot current = ManifestSnapshot.EMPTY;

    public SnapshotHistory(Clock clock) {
        this.clock = clock;
    }

    public ManifestSnapshot current() {
        return current;
    }

    public void publish(ManifestSnapshot next) {
        synchronized (this) {
            if (next.showsTheSameAs(current)) {
                return;
            }
            newestFirst.addFirst(new Past(current, clock.instant()));
            current = next;
            forgetOld();
        }
        listeners.forEach(Runnable::run);
    }

    /** The newest view of a namespace that passes a test. */
    public synchronized Optional<NamespaceView> find(String namespace, Predicate<NamespaceView> wanted) {
        return Stream.concat(Stream.of(current), newestFirst.stream().map(Past::snapshot))
                .map(snapshot -> snapshot.view(namespace))
                .filter(wanted)
                .findFirst();
    }

    public synchronized void forgetOld() {
        Instant horizon = clock.instant().minus(KEPT_FOR);
        while (newestFirst.size() > MOST_KEPT
                || (!newestFirst.isEmpty() && newestFirst.getLast().ended().isBefore(horizon))) {
            newestFirst.removeLast();
        }
    }

    /** Runs the listener, which must not block, after each change. Returns the action that ends this. */
    public Runnable onChange(Runnable listener) {
        listeners.add(listener);
        return () -> listeners.remove(listener);
    }
}
