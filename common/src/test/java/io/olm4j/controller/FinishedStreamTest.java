package io.olm4j.controller;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class FinishedStreamTest {

    private static final byte[] ANSWER = "{\"kind\":\"Status\"}".getBytes(StandardCharsets.UTF_8);

    private HttpServer server;
    private KubernetesClient client;
    private ApiTransport transport;

    @BeforeEach
    void start() throws IOException {
        server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        server.createContext("/watch", FinishedStreamTest::answer);
        server.start();
        Config config = Config.empty();
        config.setMasterUrl("http://127.0.0.1:" + server.getAddress().getPort());
        client = new KubernetesClientBuilder().withConfig(config).build();
        transport = new ApiTransport(client);
    }

    @AfterEach
    void stop() {
        client.close();
        server.stop(0);
    }

    @Test
    void closingItSparesAWriteThatIsUnderWay() throws IOException {
        InputStream watch = transport.stream(transport.request("/watch"), Duration.ofMinutes(1));
        assertThat(watch.readAllBytes()).isEqualTo(ANSWER);
        server.createContext("/write", exchange -> {
            watch.close();
            answer(exchange);
        });

        byte[] written = transport
                .send(transport.request("/write").post("application/json", "{}").build())
                .body();

        assertThat(written).isEqualTo(ANSWER);
    }

    private static void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            exchange.getRequestBody().readAllBytes();
            exchange.sendResponseHeaders(200, ANSWER.length);
            exchange.getResponseBody().write(ANSWER);
        }
    }
}
