package io.olm4j.registry.serve;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.olm4j.registry.index.CatalogIndex;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Readiness;

/** The catalog of this process, which arrives once, some time after the port has opened. */
@Singleton
class ServedCatalog {
    private final CompletableFuture<CatalogIndex> index = new CompletableFuture<>();
    private final MeterRegistry meters;

    ServedCatalog(MeterRegistry meters) {
        this.meters = meters;
    }

    void publish(CatalogIndex loaded, Duration loadTime) {
        gauge("packages", "Packages served", loaded.packageNames().size());
        gauge("bundles", "Bundles served", loaded.bundleCount());
        Gauge.builder("olm4j_registry_invalid_packages", loaded::invalidPackageCount)
                .description("Packages left out because they break a rule")
                .register(meters);
        gauge("load_seconds", "Time taken to load the catalog", loadTime.toMillis() / 1000.0);
        index.complete(loaded);
    }

    void fail(String cause) {
        index.completeExceptionally(new IllegalStateException(cause));
    }

    boolean isLoaded() {
        return index.isDone() && !index.isCompletedExceptionally();
    }

    /** Runs the action at once, or later on the loading thread. */
    void whenLoaded(Runnable action, Consumer<String> onFailure) {
        var _ = index.whenComplete((_, failure) -> {
            if (failure == null) {
                action.run();
            } else {
                onFailure.accept(String.valueOf(failure.getMessage()));
            }
        });
    }

    /** For calls that {@link CatalogGate} has let through. */
    CatalogIndex index() {
        return index.resultNow();
    }

    @Produces
    @Readiness
    @Singleton
    HealthCheck readiness() {
        return () -> HealthCheckResponse.named("catalog").status(isLoaded()).build();
    }

    private void gauge(String name, String description, double value) {
        Gauge.builder("olm4j_registry_" + name, () -> value)
                .description(description)
                .register(meters);
    }
}
