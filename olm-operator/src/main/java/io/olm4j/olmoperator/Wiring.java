package io.olm4j.olmoperator;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.javaoperatorsdk.operator.Operator;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.binder.MeterBinder;
import io.olm4j.auth.Reviews;
import io.olm4j.controller.ControllerRuntime;
import io.olm4j.controller.Events;
import io.olm4j.controller.MetricsGuard;
import io.olm4j.olmoperator.cache.BurstThrottle;
import io.olm4j.olmoperator.cache.Caches;
import io.olm4j.olmoperator.config.Settings;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import io.vertx.ext.web.Router;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Instance;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import jakarta.interceptor.Interceptor;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Liveness;
import org.eclipse.microprofile.health.Readiness;

/** Makes the beans that all reconcilers share, and starts and stops the process's view of the cluster. */
@Singleton
final class Wiring {
    @Produces
    @Singleton
    Clock clock() {
        return Clock.systemUTC();
    }

    @Produces
    @Singleton
    ControllerRuntime cluster(KubernetesClient client) {
        return new ControllerRuntime(client, "olm-operator");
    }

    @Produces
    @Singleton
    MeterBinder writeLoops(ControllerRuntime cluster) {
        return meters -> FunctionCounter.builder("olm4j_throttled_writes", cluster, ControllerRuntime::throttledWrites)
                .register(meters);
    }

    @Produces
    @Singleton
    Events events(ControllerRuntime cluster, Clock clock) {
        return new Events(cluster, clock);
    }

    /** Its time is not the wall clock's, which may jump. */
    @Produces
    @Singleton
    BurstThrottle rush(ControllerRuntime cluster, Caches caches) {
        BurstThrottle rush = new BurstThrottle(
                () -> Instant.EPOCH.plusNanos(System.nanoTime()),
                (delay, task) -> CompletableFuture.delayedExecutor(delay.toNanos(), TimeUnit.NANOSECONDS)
                        .execute(task));
        cluster.whenLeading(() -> {
            caches.csvs()
                    .onChange(rush.counter(
                            csv -> csv.meta().uid(),
                            csv -> Optional.ofNullable(csv.status().phase())));
            caches.subscriptions()
                    .onChange(rush.counter(
                            found -> found.meta().uid(), found -> List.of(found.installPlan(), found.installedCsv())));
        });
        return rush;
    }

    @Produces
    @Singleton
    @Readiness
    HealthCheck filled(ControllerRuntime cluster) {
        return () -> HealthCheckResponse.named("caches are filled")
                .status(cluster.isFilled())
                .build();
    }

    @Produces
    @Singleton
    @Liveness
    HealthCheck alive(ControllerRuntime cluster) {
        return () -> HealthCheckResponse.named("watches are running")
                .status(cluster.isAlive())
                .build();
    }

    void protectMetrics(
            @Observes Router router,
            KubernetesClient client,
            Clock clock,
            @ConfigProperty(name = "olm4j.metrics-secure", defaultValue = "true") boolean secure) {
        if (secure) {
            new MetricsGuard(new Reviews(client, clock)).protect(router);
        }
    }

    /** Beside picocli the operator SDK does not start by itself. It goes first, as its reconcilers declare caches. */
    void start(
            @Observes @Priority(Interceptor.Priority.PLATFORM_AFTER) StartupEvent event,
            Instance<Operator> operator,
            Instance<ControllerRuntime> cluster,
            Settings settings) {
        if (settings.reconcile()) {
            operator.get().start();
            cluster.get().start(settings.leaderElect() ? settings.namespace() : null);
        }
    }

    void stop(
            @Observes @Priority(Interceptor.Priority.PLATFORM_BEFORE) ShutdownEvent event,
            Instance<Operator> operator,
            Instance<ControllerRuntime> cluster,
            Settings settings) {
        if (settings.reconcile()) {
            cluster.get().close();
            operator.get().stop();
        }
    }
}
