package io.olm4j.catalogoperator;

import com.fasterxml.jackson.core.JsonFactory;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.javaoperatorsdk.operator.Operator;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.binder.MeterBinder;
import io.olm4j.auth.Reviews;
import io.olm4j.catalogclient.CatalogDialer;
import io.olm4j.catalogoperator.config.BundlePull;
import io.olm4j.catalogoperator.config.Settings;
import io.olm4j.controller.ControllerRuntime;
import io.olm4j.controller.Events;
import io.olm4j.controller.MetricsGuard;
import io.olm4j.controller.ObjectLimits;
import io.quarkus.kubernetes.client.KubernetesClientObjectMapperCustomizer;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import io.vertx.ext.web.Router;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import jakarta.interceptor.Interceptor;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.microprofile.config.Config;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Liveness;
import org.eclipse.microprofile.health.Readiness;

/** Makes the beans that come from {@code common}, and starts and stops the view of the cluster. */
@Singleton
final class Wiring {

    @Produces
    @Singleton
    static Settings settings(Config config) {
        return new Settings(
                config.getValue("olm4j.namespace", String.class),
                config.getValue("olm4j.interval", Duration.class),
                config.getValue("olm4j.registry-image", String.class),
                names(config, "olm4j.architectures"),
                config.getValue("olm4j.set-workload-user-id", Boolean.class),
                BundlePull.valueOf(
                        config.getValue("olm4j.bundle-pull", String.class).toUpperCase(Locale.ROOT)),
                names(config, "olm4j.direct-pull-registries"),
                names(config, "olm4j.insecure-registries"),
                config.getOptionalValue("olm4j.ca-file", String.class).map(Path::of),
                Path.of(config.getValue("olm4j.bundle-cache", String.class)),
                config.getValue("olm4j.bundle-unpack-timeout", Duration.class),
                config.getValue("olm4j.install-plan-retry-timeout", Duration.class));
    }

    private static Set<String> names(Config config, String property) {
        return Stream.of(config.getOptionalValue(property, String.class)
                        .orElse("")
                        .split(","))
                .map(name -> name.strip().toLowerCase(Locale.ROOT))
                .filter(name -> !name.isEmpty())
                .collect(Collectors.toUnmodifiableSet());
    }

    @Produces
    @Singleton
    static ControllerRuntime cluster(KubernetesClient client) {
        return new ControllerRuntime(client, "catalog-operator");
    }

    /** For the informers of the operator SDK, which one odd object would otherwise stop. */
    @Produces
    @Singleton
    static KubernetesClientObjectMapperCustomizer readLimits() {
        return mapper -> mapper.getFactory()
                .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
                .setStreamReadConstraints(ObjectLimits.OF_THE_API_SERVER);
    }

    @Produces
    @Singleton
    static MeterBinder writeLoops(ControllerRuntime cluster) {
        return meters -> FunctionCounter.builder("olm4j_throttled_writes", cluster, ControllerRuntime::throttledWrites)
                .register(meters);
    }

    /** Ticks in whole seconds, as Kubernetes' timestamps do, so that a status reads back as it was written. */
    @Produces
    @Singleton
    static Clock clock() {
        return Clock.tick(Clock.systemUTC(), Duration.ofSeconds(1));
    }

    @Produces
    @Singleton
    static Events events(ControllerRuntime cluster, Clock clock) {
        return new Events(cluster, clock);
    }

    @Produces
    @Singleton
    static CatalogDialer dialer(KubernetesClient client) {
        return CatalogDialer.fromEnvironment(client);
    }

    @Produces
    @Singleton
    @Liveness
    static HealthCheck liveness(ControllerRuntime cluster) {
        return () ->
                HealthCheckResponse.named("watches").status(cluster.isAlive()).build();
    }

    @Produces
    @Singleton
    @Readiness
    static HealthCheck readiness(ControllerRuntime cluster) {
        return () ->
                HealthCheckResponse.named("caches").status(cluster.isFilled()).build();
    }

    /** Beside picocli, the operator SDK does not start by itself. It goes first, as its reconcilers declare the caches. */
    static void start(
            @Observes StartupEvent event,
            Operator operator,
            ControllerRuntime cluster,
            Settings settings,
            Config config) {
        boolean elect = config.getValue("olm4j.leader-elect", Boolean.class);
        String home =
                config.getOptionalValue("operator.namespace", String.class).orElse(settings.globalNamespace());
        operator.start();
        cluster.start(elect ? home : null);
    }

    static void protectMetrics(
            @Observes Router router,
            KubernetesClient client,
            Clock clock,
            @ConfigProperty(name = "olm4j.metrics-secure", defaultValue = "true") boolean secure) {
        if (secure) {
            new MetricsGuard(new Reviews(client, clock)).protect(router);
        }
    }

    static void stop(
            @Observes @Priority(Interceptor.Priority.PLATFORM_BEFORE) ShutdownEvent event,
            Operator operator,
            ControllerRuntime cluster) {
        cluster.close();
        operator.stop();
    }
}
