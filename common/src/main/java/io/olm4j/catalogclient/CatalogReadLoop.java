package io.olm4j.catalogclient;

import io.olm4j.retry.Backoff;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Reads one catalog on a thread that no other catalog waits for: when woken, now and then, and soon after a failure. */
public final class CatalogReadLoop implements AutoCloseable {

    private static final Backoff RETRIES = new Backoff(Duration.ofMillis(250), Duration.ofMinutes(1));

    /** One look at the catalog. */
    @FunctionalInterface
    public interface Reading {
        /** Returns false if it should be repeated without being woken. */
        boolean attempt() throws InterruptedException;
    }

    private final Reading reading;
    private final Supplier<Duration> rest;
    private final Semaphore wakeUps = new Semaphore(0);
    private final Thread thread =
            Thread.ofPlatform().name("catalog-reader").daemon().unstarted(this::run);

    /** {@code rest} says how long to wait for a wake-up while nothing has failed. */
    public CatalogReadLoop(Reading reading, Supplier<Duration> rest) {
        this.reading = reading;
        this.rest = rest;
    }

    public void start() {
        thread.start();
    }

    /** Several calls during one reading cause only one more. */
    public void wake() {
        wakeUps.release();
    }

    @Override
    public void close() {
        thread.interrupt();
    }

    private void run() {
        int failures = 0;
        try {
            while (true) {
                Duration pause = failures == 0 ? rest.get() : RETRIES.after(failures);
                var _ = wakeUps.tryAcquire(pause.toMillis(), TimeUnit.MILLISECONDS);
                wakeUps.drainPermits();
                failures = reading.attempt() ? 0 : failures + 1;
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }
}
