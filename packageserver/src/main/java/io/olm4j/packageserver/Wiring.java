package io.olm4j.packageserver;

import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.micrometer.core.instrument.MeterRegistry;
import io.olm4j.catalogclient.CatalogDialer;
import io.olm4j.controller.ApiServerProxy;
import io.olm4j.packageserver.api.ApiHandler;
import io.olm4j.packageserver.catalog.Catalogs;
import io.olm4j.packageserver.config.Settings;
import io.olm4j.packageserver.security.AuthFilter;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import io.vertx.core.Vertx;
import io.vertx.ext.web.Router;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Optional;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** Puts the parts together, and starts and stops them. */
@Singleton
class Wiring {
    @Produces
    @Singleton
    Clock clock() {
        return Clock.systemUTC();
    }

    @Produces
    @Singleton
    Catalogs catalogs(Settings settings, KubernetesClient client, Clock clock, MeterRegistry metrics) {
        return new Catalogs(settings, client, CatalogDialer.fromEnvironment(client), clock, metrics);
    }

    @Produces
    @Singleton
    AuthFilter gate(Settings settings, KubernetesClient client, Clock clock) {
        return new AuthFilter(
                clientFor(settings.authenticationKubeconfig(), client),
                clientFor(settings.authorizationKubeconfig(), client),
                clock);
    }

    @Produces
    @Singleton
    ApiHandler api(
            AuthFilter gate,
            Catalogs catalogs,
            Clock clock,
            MeterRegistry metrics,
            @ConfigProperty(name = "quarkus.application.version") String version) {
        return new ApiHandler(gate, catalogs, clock, metrics, version);
    }

    /** Comes before every other route, so that none is reached without passing the gate. */
    void route(@Observes Router router, ApiHandler api) {
        router.route().order(Integer.MIN_VALUE).handler(api);
    }

    void start(@Observes StartupEvent event, AuthFilter gate, Catalogs catalogs, Vertx vertx) {
        gate.start();
        catalogs.start(vertx);
    }

    void stop(@Observes ShutdownEvent event, AuthFilter gate, Catalogs catalogs) {
        gate.close();
        catalogs.close();
    }

    private static KubernetesClient clientFor(Optional<Path> kubeconfig, KubernetesClient usual) {
        if (kubeconfig.isEmpty()) {
            return usual;
        }
        Config config = Config.fromKubeconfig(kubeconfig.get().toFile());
        new ApiServerProxy().customize(config);
        return new KubernetesClientBuilder()
                .withKubernetesSerialization(usual.getKubernetesSerialization())
                .withConfig(config)
                .build();
    }
}
