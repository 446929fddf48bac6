package io.olm4j.controller;

import io.olm4j.api.Key;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.SequencedSet;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Bounds how many keys of one reconciler are worked on at once. All reconcilers share the operator SDK's threads and
 * its queue, so without a bound an install would wait behind the work for thousands of namespaces.
 */
final class ReconcileSlots {
    private final SequencedSet<Key> waiting = new LinkedHashSet<>();
    private final Consumer<Key> wake;
    private int free;

    /** {@code wake} has a key reconciled again. */
    ReconcileSlots(int count, Consumer<Key> wake) {
        this.free = count;
        this.wake = wake;
    }

    /** Does the work now or, if every slot is taken, gives the thread back and wakes the key in its turn. */
    Requeue run(Key key, Supplier<Requeue> work) {
        if (!take(key)) {
            return Requeue.RESYNC;
        }
        try {
            return work.get();
        } finally {
            release().ifPresent(wake);
        }
    }

    private synchronized boolean take(Key key) {
        if (free == 0) {
            waiting.add(key);
            return false;
        }
        waiting.remove(key);
        free--;
        return true;
    }

    private synchronized Optional<Key> release() {
        free++;
        return waiting.isEmpty() ? Optional.empty() : Optional.of(waiting.removeFirst());
    }
}
