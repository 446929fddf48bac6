package io.olm4j.catalogclient;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.olm4j.proxy.EnvironmentProxy;
import io.olm4j.testing.TcpRelay;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CatalogConnectionTest {
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    private final List<ConnectionStatus> heard = new CopyOnWriteArrayList<>();

    @Test
    void followsAServerThroughLoadingARestartAndClosing() throws Exception {
        ScriptedServer first = new ScriptedServer(0, false);
        int port = first.port();
        try (CatalogConnection connection = CatalogDialer.direct().dial("127.0.0.1:" + port, heard::add)) {
            awaitStatus(ConnectionStatus::loading);
            assertThatThrownBy(() -> connection.client(PATIENCE)).hasMessageContaining("loading its catalog");
            first.loaded = true;
            awaitStatus(ConnectionStatus::ready);

            first.close();
            awaitStatus(status -> status.state() == ConnectionState.TRANSIENT_FAILURE
                    && status.detail().contains("refused"));

            try (var _ = new ScriptedServer(port, true)) {
                awaitStatus(ConnectionStatus::ready);
                assertThat(connection.client(PATIENCE).packageNames()).containsExactly("kettle");
            }
        }
        awaitStatus(status -> status.state() == ConnectionState.SHUTDOWN);
    }

    @Test
    void givesUpOnAnAddressThatDropsPacketsAndLooksAgain() throws Exception {
        AtomicInteger lookups = new AtomicInteger();
        UnaryOperator<String> moved = _ -> lookups.getAndIncrement() == 0 ? "127.0.0.2" : "127.0.0.1";
        InetAddress stale = InetAddress.ofLiteral("127.0.0.2");
        // Linux queues one connection more than the backlog, and then ignores those that follow.
        try (ScriptedServer server = new ScriptedServer(0, true);
                var _ = new ServerSocket(server.port(), 1, stale);
                var _ = new Socket(stale, server.port());
                var _ = new Socket(stale, server.port());
                var _ = new CatalogDialer(moved, Map.of()).dial("kettles.olm.svc:" + server.port(), heard::add)) {
            awaitStatus(ConnectionStatus::ready);

            assertThat(heard)
                    .extracting(ConnectionStatus::detail)
                    .anyMatch(detail -> detail.contains("connection timed out"));
        }
    }

    @Test
    void readsCompletelyOrFails() throws Exception {
        try (ScriptedServer server = new ScriptedServer(0, true);
                CatalogConnection connection = CatalogDialer.direct().dial("127.0.0.1:" + server.port(), heard::add)) {
            awaitStatus(ConnectionStatus::ready);
            CatalogClient client = connection.client(PATIENCE);

            assertThat(client.contentDigest()).isEmpty();
            assertThat(client.findPackage("UNKNOWN")).isEmpty();
            assertThat(client.findPackage("NOT_FOUND")).isEmpty();
            assertThatThrownBy(() -> client.findPackage("UNAVAILABLE")).hasMessage("GetPackage failed: UNAVAILABLE");
            assertThatThrownBy(() -> client.forEachBundle(_ -> {})).hasMessage("ListBundles failed: disk failure");
            assertThat(client.findHeadCsv("kettle", "stable").orElseThrow()).isEqualTo("{\"é\":1}".getBytes(UTF_8));
            assertThatThrownBy(() -> connection.client(Duration.ofMillis(50)).findHeadCsv("kettle", "silent"))
                    .hasMessageContaining("time allowed");
        }
    }

    @ParameterizedTest
    @CsvSource({"http://catalog:1, not of the form host:port", "catalog:70000, not between 1 and 65535"})
    void reportsAMalformedAddress(String address, String complaint) {
        try (var _ = CatalogDialer.direct().dial(address, heard::add)) {
            awaitStatus(status -> status.detail().contains(complaint));
        }
    }

    @Test
    void leavesTheNameToASocksProxy() throws Exception {
        InetAddress loopback = InetAddress.getLoopbackAddress();
        try (ScriptedServer server = new ScriptedServer(0, true);
                ServerSocket proxy = new ServerSocket(0, 1, loopback);
                var _ = new CatalogDialer(
                                UnaryOperator.identity(),
                                Map.of("GRPC_PROXY", "socks5://127.0.0.1:" + proxy.getLocalPort()))
                        .dial("kettles.olm.svc:50051", heard::add)) {
            proxy.setSoTimeout((int) PATIENCE.toMillis());
            try (Socket near = proxy.accept();
                    Socket far = new Socket(loopback, server.port())) {
                InputStream request = near.getInputStream();
                request.skipNBytes(3);
                near.getOutputStream().write(new byte[] {5, 0});
                request.skipNBytes(4);
                assertThat(new String(request.readNBytes(request.read()), US_ASCII))
                        .isEqualTo("kettles.olm.svc");
                request.skipNBytes(2);
                near.getOutputStream().write(new byte[] {5, 0, 0, 1, 0, 0, 0, 0, 0, 0});
                relay(near, far);
                relay(far, near);
                awaitStatus(ConnectionStatus::ready);
            }
        }
    }

    @ParameterizedTest
    @CsvSource({
        "a.olm.svc:1, '', true",
        "a.olm.svc:1, 'b, .svc', false",
        "a.olm.svc:1, lm.svc, true",
        "a.olm.svc:1, a.olm.svc:2, true",
        "10.1.2.3:1, 10.0.0.0/8, false",
        "11.1.2.3:1, 10.0.0.0/8, true",
        "[::1]:1, '', false",
        "a:1, *, false"
    })
    void exemptsWhatNoProxyLists(String address, String noProxy, boolean proxied) {
        EnvironmentProxy proxies =
                new EnvironmentProxy(Map.of("GRPC_PROXY", "socks5://127.0.0.1", "no_proxy", noProxy));
        assertThat(new CatalogProxy(proxies)
                        .proxyFor(CatalogAddress.parse(address))
                        .isPresent())
                .isEqualTo(proxied);
    }

    @Test
    void takesTheHttpsProxyToAnAddressOutsideTheCluster() throws Exception {
        InetAddress loopback = InetAddress.getLoopbackAddress();
        try (ScriptedServer server = new ScriptedServer(0, true);
                ServerSocket proxy = new ServerSocket(0, 1, loopback)) {
            Map<String, String> environment = Map.of("HTTPS_PROXY", "alice:right@127.0.0.1:" + proxy.getLocalPort());
            assertThat(new CatalogProxy(new EnvironmentProxy(environment))
                            .proxyFor(CatalogAddress.parse("kettles.olm.svc:1")))
                    .isEmpty();
            proxy.setSoTimeout((int) PATIENCE.toMillis());
            try (var _ = new CatalogDialer(_ -> "127.0.0.1", environment).dial("kettles.test:50051", heard::add);
                    Socket near = proxy.accept();
                    Socket far = new Socket(loopback, server.port())) {
                assertThat(TcpRelay.readHead(near))
                        .startsWith("CONNECT kettles.test:50051 ")
                        .contains("Basic YWxpY2U6cmlnaHQ=");
                near.getOutputStream().write("HTTP/1.1 200 OK\r\n\r\n".getBytes(US_ASCII));
                relay(near, far);
                relay(far, near);
                awaitStatus(ConnectionStatus::ready);
            }
        }
    }

    private static void relay(Socket from, Socket to) {
        Thread.startVirtualThread(new FutureTask<>(() -> from.getInputStream().transferTo(to.getOutputStream())));
    }

    private void awaitStatus(Predicate<ConnectionStatus> expected) {
        await().atMost(PATIENCE).until(() -> !heard.isEmpty() && expected.test(heard.getLast()));
    }
}
