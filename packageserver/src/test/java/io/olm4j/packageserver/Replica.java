package io.olm4j.packageserver;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.olm4j.catalogclient.CatalogDialer;
import io.olm4j.packageserver.api.ApiHandler;
import io.olm4j.packageserver.catalog.Catalogs;
import io.olm4j.packageserver.config.Settings;
import io.olm4j.packageserver.security.AuthFilter;
import io.olm4j.packageserver.tls.TlsSetup;
import io.quarkus.arc.Arc;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.ext.web.Router;
import java.time.Clock;
import org.eclipse.microprofile.health.HealthCheckResponse;

/** Another replica, on its own port. It shares nothing with the application but the cluster and the certificate. */
final class Replica implements AutoCloseable {
    private final AuthFilter gate;
    private final Catalogs catalogs;
    private final HttpServer server;

    Replica() {
        this(bean(KubernetesClient.class));
    }

    Replica(KubernetesClient authorization) {
        KubernetesClient client = bean(KubernetesClient.class);
        Vertx vertx = bean(Vertx.class);
        MeterRegistry metrics = new SimpleMeterRegistry();
        gate = new AuthFilter(client, authorization, Clock.systemUTC());
        catalogs = new Catalogs(bean(Settings.class), client, CatalogDialer.direct(), Clock.systemUTC(), metrics);
        gate.start();
        catalogs.start(vertx);

        Router router = Router.router(vertx);
        router.route().handler(new ApiHandler(gate, catalogs, Clock.systemUTC(), metrics, "1.2.3"));
        HttpServerOptions options = new HttpServerOptions().setHost("127.0.0.1").setPort(0);
        bean(TlsSetup.class).customizeHttpsServer(options);
        server = vertx.createHttpServer(options)
                .requestHandler(router)
                .listen()
                .toCompletionStage()
                .toCompletableFuture()
                .join();
    }

    int port() {
        return server.actualPort();
    }

    boolean ready() {
        return new ReadinessCheck(gate, catalogs).call().getStatus() == HealthCheckResponse.Status.UP;
    }

    @Override
    public void close() {
        server.close();
        catalogs.close();
        gate.close();
    }

    static <T> T bean(Class<T> type) {
        return Arc.container().select(type).get();
    }
}
