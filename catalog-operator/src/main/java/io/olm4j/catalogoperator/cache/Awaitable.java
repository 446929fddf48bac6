package io.olm4j.catalogoperator.cache;

import io.olm4j.api.Key;
import io.olm4j.controller.Cache;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Predicate;

/** Lets a thread wait for an object of a cache to change, without polling. */
public final class Awaitable<T> {
    private final Cache<T> cache;

    public Awaitable(Cache<T> cache) {
        this.cache = cache;
        cache.onChange((_, _, _) -> wake());
    }

    public Cache<T> cache() {
        return cache;
    }

    /** The object once it passes the test or the time is up; empty once it is gone. */
    public synchronized Optional<T> await(Key key, Predicate<T> test, Duration patience) throws InterruptedException {
        long start = System.nanoTime();
        Optional<T> value = cache.get(key);
        Duration left = patience;
        while (value.isPresent() && !test.test(value.get()) && left.isPositive()) {
            wait(Math.max(1, left.toMillis()));
            value = cache.get(key);
            left = patience.minusNanos(System.nanoTime() - start);
        }
        return value;
    }

    private synchronized void wake() {
        notifyAll();
    }
}
