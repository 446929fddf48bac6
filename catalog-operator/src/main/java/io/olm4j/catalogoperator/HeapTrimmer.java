package io.olm4j.catalogoperator;

import io.olm4j.catalogoperator.cache.Caches;
import io.quarkus.runtime.ImageMode;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Hands back the memory of a plan's bundles once plans have come to rest. The native collector runs only when more is
 * allocated, so an idle process would keep it for hours.
 */
@Singleton
final class HeapTrimmer {
    private static final long QUIET_SECONDS = 3;

    private final AtomicLong changes = new AtomicLong();

    void start(@Observes StartupEvent event, Caches caches) {
        if (ImageMode.current().isNativeImage()) {
            caches.installPlans().onChange((_, _, _) -> trimWhenQuiet());
        }
    }

    private void trimWhenQuiet() {
        long change = changes.incrementAndGet();
        CompletableFuture.delayedExecutor(QUIET_SECONDS, TimeUnit.SECONDS).execute(() -> {
            if (changes.get() == change) {
                System.gc();
            }
        });
    }
}
