package io.olm4j.olmoperator.cache;

import static io.olm4j.olmoperator.testing.Tenant.eventually;
import static io.olm4j.testing.MadeUpBundle.yaml;
import static io.restassured.RestAssured.given;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.auth.Reviews;
import io.olm4j.certificate.CertificateIssuer;
import io.olm4j.certificate.ServingCredential;
import io.olm4j.controller.MetricsGuard;
import io.olm4j.olmoperator.testing.Tenant;
import io.quarkus.test.junit.QuarkusTest;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.net.PemKeyCertOptions;
import io.vertx.ext.web.Router;
import jakarta.inject.Inject;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

@QuarkusTest
class MetricsGuardTest {
    @Inject
    KubernetesClient client;

    @Inject
    Vertx vertx;

    @Test
    void underHttpsMetricsNeedAnAuthorisedToken() {
        Tenant tenant = new Tenant(client);
        tenant.api()
                .create(
                        Kind.CLUSTER_ROLE_BINDING,
                        Kind.CLUSTER_ROLE_BINDING
                                .blank(Key.clusterScoped(tenant.namespace()))
                                .setAll(yaml(
                                        "{roleRef: {kind: ClusterRole, name: 'system:monitoring'}, subjects: [{kind: ServiceAccount, name: scraper, namespace: %s}]}",
                                        tenant.namespace())));
        String scraper = token(tenant, "scraper");
        String stranger = token(tenant, "stranger");
        HttpServer server = serve();
        try {
            String address = "https://127.0.0.1:" + server.actualPort();
            eventually(() -> assertThat(status(address + "/metrics", "Bearer " + scraper))
                    .isEqualTo(200));
            eventually(() -> assertThat(status(address + "/metrics", "Bearer " + stranger))
                    .isEqualTo(403));
            assertThat(status(address + "/metrics", "Bearer nonsense")).isEqualTo(401);
            assertThat(status(address + "/metrics/", "")).isEqualTo(401);
            assertThat(status(address + "/healthz", "")).isEqualTo(200);
        } finally {
            server.close();
        }
    }

    private HttpServer serve() {
        Router router = Router.router(vertx);
        router.route().handler(request -> request.end("shown"));
        new MetricsGuard(new Reviews(client, Clock.systemUTC())).protect(router);
        ServingCredential credential = CertificateIssuer.issue(List.of("localhost"), Instant.now());
        PemKeyCertOptions pem = new PemKeyCertOptions()
                .setCertValue(Buffer.buffer(credential.certificate()))
                .setKeyValue(Buffer.buffer(credential.key()));
        return vertx.createHttpServer(new HttpServerOptions().setSsl(true).setKeyCertOptions(pem))
                .requestHandler(router)
                .listen(0, "127.0.0.1")
                .toCompletionStage()
                .toCompletableFuture()
                .join();
    }

    private String token(Tenant tenant, String account) {
        tenant.create(Kind.SERVICE_ACCOUNT, account, "{}");
        return client.serviceAccounts()
                .inNamespace(tenant.namespace())
                .withName(account)
                .tokenRequest()
                .getStatus()
                .getToken();
    }

    private static int status(String url, String authorization) {
        return given().relaxedHTTPSValidation()
                .header("Authorization", authorization)
                .get(url)
                .statusCode();
    }
}
