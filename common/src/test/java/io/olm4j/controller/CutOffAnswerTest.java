package io.olm4j.controller;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The connection ends half-way through the first answer. */
class CutOffAnswerTest {

    private static final byte[] ANSWER = "{\"kind\":\"Status\"}".getBytes(StandardCharsets.UTF_8);

    private final AtomicInteger requests = new AtomicInteger();
    private HttpServer server;
    private KubernetesClient client;
    private ApiTransport transport;

    @BeforeEach
    void start() throws IOException {
        server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        server.createContext("/", this::answer);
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
    void aReadIsRepeated() {
        assertThat(transport.send(transport.request("/api").build()).body()).isEqualTo(ANSWER);
        assertThat(requests).hasValue(2);
    }

    @Test
    void aWriteIsNot() {
        assertThatThrownBy(() -> transport.send(
                        transport.request("/api").post("application/json", "{}").build()))
                .hasMessageContaining("cannot reach the API server");
        assertThat(requests).hasValue(1);
    }

    private void answer(HttpExchange exchange) throws IOException {
        boolean first = requests.incrementAndGet() == 1;
        exchange.getRequestBody().readAllBytes();
        exchange.sendResponseHeaders(200, ANSWER.length);
        exchange.getResponseBody().write(ANSWER, 0, first ? ANSWER.length / 2 : ANSWER.length);
        exchange.getResponseBody().flush();
        if (first) {
            throw new IOException("makes the server close the connection");
        }
        exchange.close();
    }
}
