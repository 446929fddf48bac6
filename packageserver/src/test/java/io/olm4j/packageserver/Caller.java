package io.olm4j.packageserver;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.olm4j.packageserver.manifest.JsonEncoder;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.net.PemKeyCertOptions;
import io.vertx.core.net.PemTrustOptions;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import org.eclipse.microprofile.config.ConfigProvider;
import org.jspecify.annotations.Nullable;

/** A client that calls one replica directly, and keeps its connection. */
record Caller(HttpClient http, int port, List<String> headers) {

    static Caller anonymous() throws Exception {
        return presenting(null);
    }

    static Caller admin() throws Exception {
        return presenting(Certificate.ofCluster("admin"));
    }

    static Caller presenting(@Nullable Certificate certificate) throws Exception {
        KeyManager[] keys = certificate == null
                ? null
                : new PemKeyCertOptions()
                        .addCertValue(Buffer.buffer(Files.readAllBytes(certificate.file())))
                        .addKeyValue(Buffer.buffer(Files.readAllBytes(certificate.key())))
                        .getKeyManagerFactory(Replica.bean(Vertx.class))
                        .getKeyManagers();
        PemTrustOptions trust = new PemTrustOptions()
                .addCertValue(Buffer.buffer(
                        Files.readAllBytes(Certificate.ofCluster("ca").file())));
        SSLContext tls = SSLContext.getInstance("TLS");
        tls.init(keys, trust.getTrustManagerFactory(Replica.bean(Vertx.class)).getTrustManagers(), null);
        return new Caller(
                HttpClient.newBuilder()
                        .sslContext(tls)
                        .proxy(HttpClient.Builder.NO_PROXY)
                        .build(),
                mainPort(),
                List.of());
    }

    static int mainPort() {
        return ConfigProvider.getConfig().getValue("quarkus.http.test-ssl-port", Integer.class);
    }

    static String packagesIn(String namespace) {
        return "/apis/packages.operators.coreos.com/v1/" + (namespace.isEmpty() ? "" : "namespaces/" + namespace + "/")
                + "packagemanifests";
    }

    Caller at(int otherPort) {
        return new Caller(http, otherPort, headers);
    }

    Caller with(String header, String value) {
        return new Caller(
                http,
                port,
                Stream.concat(headers.stream(), Stream.of(header, value)).toList());
    }

    HttpResponse<byte[]> get(String path) throws Exception {
        return send("GET", path, HttpResponse.BodyHandlers.ofByteArray());
    }

    int status(String path) throws Exception {
        return get(path).statusCode();
    }

    String text(String path) throws Exception {
        return new String(get(path).body(), StandardCharsets.UTF_8);
    }

    JsonNode json(String path) throws Exception {
        HttpResponse<byte[]> response = get(path);
        assertThat(response.statusCode())
                .as(() -> new String(response.body(), StandardCharsets.UTF_8))
                .isEqualTo(200);
        return JsonEncoder.decode(response.body());
    }

    /** The items of a list, as {@code package@catalog}. */
    List<String> names(String path) throws Exception {
        return json(path).path("items").valueStream().map(Caller::name).toList();
    }

    static String name(JsonNode manifest) {
        return manifest.at("/metadata/name").asText() + "@"
                + manifest.at("/status/catalogSource").asText();
    }

    /** The events of a watch, which has begun when this returns. */
    Stream<JsonNode> watch(String path, String query) throws Exception {
        return send("GET", path + "?watch=true&timeoutSeconds=60&" + query, HttpResponse.BodyHandlers.ofLines())
                .body()
                .map(line -> JsonEncoder.decode(line.getBytes(StandardCharsets.UTF_8)));
    }

    <T> HttpResponse<T> send(String method, String path, HttpResponse.BodyHandler<T> body) throws Exception {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create("https://127.0.0.1:" + port + path))
                .timeout(Duration.ofMinutes(1))
                .method(method, HttpRequest.BodyPublishers.noBody());
        if (!headers.isEmpty()) {
            request.headers(headers.toArray(String[]::new));
        }
        return http.send(request.build(), body);
    }
}
