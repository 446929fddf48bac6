package io.olm4j.image;

import static io.olm4j.image.ScriptedRegistry.answer;
import static io.olm4j.image.ScriptedRegistry.authorization;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.olm4j.image.Credentials.Login;
import io.olm4j.proxy.EnvironmentProxy;
import io.olm4j.testing.TestImage;
import io.olm4j.testing.TestLayer;
import java.io.IOException;
import java.net.InetAddress;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.apache.hc.client5.http.SystemDefaultDnsResolver;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Registries as they are met on real networks. Every name here leads to loopback. */
class RegistryNetworkTest {
    private static final Credentials ALICE = _ -> List.of(new Login("alice", "right"));
    private static final String ALICE_BASIC = "Basic YWxpY2U6cmlnaHQ=";

    private TestImage image;
    private final RegistryAccess access = RegistryAccess.secure().withPlainHttp(_ -> true);
    private ScriptedRegistry registry;
    private ImageReference reference;

    @BeforeEach
    void start() throws IOException {
        image = TestImage.of(Map.of(), new TestLayer().file("a", "b").gzip());
        registry = new ScriptedRegistry();
        reference = ImageReference.parse(registry.serve(image).toString().replace("127.0.0.1", "registry.test"));
    }

    @AfterEach
    void stop() {
        registry.close();
    }

    @Test
    void triesEveryAddressOfAName() throws IOException {
        try (ImagePuller puller = puller(Map.of(), "::1", "127.0.0.2", "127.0.0.1")) {
            assertThat(puller.open(reference, Credentials.none()).digest()).isEqualTo(image.digest());
        }
    }

    @Test
    void logsInToAProxy() throws IOException {
        registry.script = exchange -> {
            boolean known = ALICE_BASIC.equals(exchange.getRequestHeaders().getFirst("Proxy-Authorization"));
            return !known && answer(exchange, 407, "Proxy-Authenticate", "Basic realm=\"proxy\"");
        };
        try (ImagePuller puller = puller(Map.of("http_proxy", "alice:right@" + registry.host()), "127.0.0.1")) {
            assertThat(puller.resolve(ImageReference.parse("registry.test:1/team/app:v1"), Credentials.none()))
                    .isEqualTo(image.digest());
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {403, 404})
    void offersCredentialsToARegistryThatHidesItsImages(int status) throws IOException {
        registry.script =
                exchange -> !authorization(exchange).equals(ALICE_BASIC) && answer(exchange, status, new byte[0]);
        try (ImagePuller puller = puller(Map.of(), "127.0.0.1")) {
            assertThat(puller.open(reference, ALICE).digest()).isEqualTo(image.digest());
            assertThatThrownBy(() -> puller.open(reference, Credentials.none())).hasMessageContaining("HTTP " + status);
        }
    }

    @Test
    void learnsOfTheTokenServiceFromTheRootOfTheApi() throws IOException {
        registry.script = exchange -> switch (exchange.getRequestURI().getPath()) {
            case "/v2/" ->
                answer(exchange, 401, "WWW-Authenticate", "Bearer realm=\"http://" + registry.host() + "/token\"");
            case "/token" ->
                authorization(exchange).equals(ALICE_BASIC)
                        && answer(exchange, 200, "{\"token\":\"t\"}".getBytes(UTF_8));
            default -> !authorization(exchange).equals("Bearer t") && answer(exchange, 404, new byte[0]);
        };
        try (ImagePuller puller = puller(Map.of(), "127.0.0.1")) {
            assertThat(puller.resolve(reference, ALICE)).isEqualTo(image.digest());
        }
    }

    @Test
    void waitsAsLongAsTheRegistryAsks() throws IOException {
        List<Instant> asked = new CopyOnWriteArrayList<>();
        registry.script =
                exchange -> asked.add(Instant.now()) && asked.size() == 1 && answer(exchange, 429, "Retry-After", "1");
        try (ImagePuller puller = puller(Map.of(), "127.0.0.1")) {
            assertThat(puller.resolve(reference, ALICE)).isEqualTo(image.digest());
        }
        assertThat(asked.get(1)).isAfter(asked.getFirst().plusSeconds(1));
    }

    @ParameterizedTest
    @ValueSource(strings = {"600", "Fri, 31 Dec 2100 23:59:59 GMT"})
    void leavesARepositoryAloneThatAsksForALongPause(String retryAfter) throws IOException {
        registry.script = exchange -> exchange.getRequestURI().getPath().contains("/app/")
                && answer(exchange, 429, "Retry-After", retryAfter);
        try (ImagePuller puller = puller(Map.of(), "127.0.0.1")) {
            for (int i = 0; i < 2; i++) {
                assertThatThrownBy(() -> puller.open(reference, ALICE)).hasMessageContaining("asks for a pause of");
            }
            assertThat(registry.authorizations).hasSize(1);
            assertThat(puller.resolve(ImageReference.parse(reference.registry() + "/team/other:v1"), ALICE))
                    .isEqualTo(image.digest());
        }
    }

    private ImagePuller puller(Map<String, String> environment, String... addresses) throws ImageException {
        return new ImagePuller(new RegistryTransport(
                access, new EnvironmentProxy(environment), new SystemDefaultDnsResolver() {
                    @Override
                    public InetAddress[] resolve(String host) {
                        return Stream.of(addresses).map(InetAddress::ofLiteral).toArray(InetAddress[]::new);
                    }
                }));
    }
}
