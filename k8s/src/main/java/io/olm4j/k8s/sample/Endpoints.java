package io.olm4j.k8s.sample;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import io.fabric8.kubernetes.client.internal.SSLUtils;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import javax.net.ssl.SSLContext;

/** The sample operator's two webhooks and its aggregated API. None reveals anything, so callers are not checked. */
final class Endpoints {

    private static final String API_VERSION = "info.sample.olm4j.io/v1";

    private final ObjectMapper json = new ObjectMapper();
    private final String version;

    Endpoints(String version) {
        this.version = version;
    }

    void serve(InetSocketAddress address, Path certificates, Predicate<String> paths)
            throws IOException, GeneralSecurityException {
        SSLContext tls = SSLContext.getInstance("TLS");
        tls.init(
                SSLUtils.keyManagers(
                        null,
                        certificates.resolve("apiserver.crt").toString(),
                        null,
                        certificates.resolve("apiserver.key").toString(),
                        "EC",
                        "",
                        null,
                        null),
                null,
                null);
        HttpsServer server = HttpsServer.create(address, 0);
        server.setHttpsConfigurator(new HttpsConfigurator(tls));
        server.setExecutor(Executors.newVirtualThreadPerTaskExecutor());
        Map<String, HttpHandler> endpoints = Map.of(
                "/validate",
                exchange -> review(exchange, Endpoints::validate),
                "/convert",
                exchange -> review(exchange, Endpoints::convert),
                "/apis/" + API_VERSION,
                exchange -> reply(exchange, discovery()),
                "/apis/" + API_VERSION + "/greeters",
                exchange -> reply(exchange, greeters()));
        endpoints.keySet().stream().filter(paths).forEach(path -> server.createContext(path, endpoints.get(path)));
        server.start();
    }

    private void review(HttpExchange exchange, BiConsumer<JsonNode, ObjectNode> webhook) throws IOException {
        ObjectNode review = json.readValue(exchange.getRequestBody(), ObjectNode.class);
        JsonNode request = review.remove("request");
        webhook.accept(
                request,
                review.putObject("response").put("uid", request.path("uid").asText()));
        reply(exchange, review);
    }

    private static void validate(JsonNode request, ObjectNode response) {
        boolean named = request.at("/object/spec")
                .valueStream()
                .anyMatch(name -> !name.asText().isBlank());
        response.put("allowed", named);
        if (!named) {
            response.putObject("status").put("message", "a Greeting needs somebody to greet");
        }
    }

    /** What v1 calls {@code name}, v1alpha1 called {@code who}. */
    private static void convert(JsonNode request, ObjectNode response) {
        String apiVersion = request.path("desiredAPIVersion").asText();
        for (JsonNode object : request.path("objects")) {
            String name = object.at("/spec/name").asText(object.at("/spec/who").asText());
            ((ObjectNode) object)
                    .put("apiVersion", apiVersion)
                    .putObject("spec")
                    .put(apiVersion.endsWith("/v1") ? "name" : "who", name);
        }
        response.set("convertedObjects", request.path("objects"));
        response.putObject("result").put("status", "Success");
    }

    private JsonNode discovery() throws IOException {
        return json.readTree("""
                {"apiVersion": "v1", "kind": "APIResourceList", "groupVersion": "%s", "resources": [
                  {"name": "greeters", "singularName": "greeter", "kind": "Greeter", "namespaced": false, "verbs": ["list"]}]}
                """.formatted(API_VERSION));
    }

    private JsonNode greeters() throws IOException {
        return json.readTree("""
                {"apiVersion": "%1$s", "kind": "GreeterList", "metadata": {}, "items": [
                  {"apiVersion": "%1$s", "kind": "Greeter", "metadata": {"name": "v%2$s"}}]}
                """.formatted(API_VERSION, version));
    }

    private void reply(HttpExchange exchange, JsonNode body) throws IOException {
        try (exchange) {
            byte[] bytes = json.writeValueAsBytes(body);
            exchange.getResponseHeaders().set("Content-Type", "application/json");
            // A connection that is kept open would still lead here once the Service no longer does, and break at exit.
            exchange.getResponseHeaders().set("Connection", "close");
            exchange.sendResponseHeaders(200, bytes.length);
            exchange.getResponseBody().write(bytes);
        }
    }
}
