package io.olm4j.controller;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.json.JsonTrees;
import io.olm4j.proxy.EnvironmentProxy;
import io.olm4j.testing.TcpRelay;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Caches on a real API server, behind the faults of real networks. */
class InformerTest extends OnApiServer {

    @Test
    void aCacheGoesBackInTimeWithARestoredEtcd() {
        try (ControllerRuntime cluster = new ControllerRuntime(admin, "test")) {
            Cache<String> values = values(cluster);
            cluster.start(null);
            put(cluster, "changed", "old");
            put(cluster, "deleted", "old");
            server.etcd("backup");
            for (int i = 0; i < 50; i++) {
                put(cluster, "changed", "new" + i);
            }
            put(cluster, "added", "new");
            cluster.api().delete(Kind.CONFIG_MAP, new Key(namespace, "deleted"));
            assertThat(values.all()).containsExactly("new", "new49");

            server.etcd("restore");

            awaitValues(values, "old", "old");
            server.kubectl("-n", namespace, "patch", "configmap/changed", "-p", "{\"data\": {\"value\": \"later\"}}")
                    .successfulOutput();
            awaitValues(values, "later", "old");
        }
    }

    @Test
    void aWatchThatFallsSilentIsReplaced() throws IOException {
        Config config = server.config();
        try (TcpRelay relay = TcpRelay.to(admin.getMasterUrl().getPort())) {
            config.setMasterUrl("https://127.0.0.1:" + relay.port());
            try (KubernetesClient client =
                            new KubernetesClientBuilder().withConfig(config).build();
                    ControllerRuntime writer = new ControllerRuntime(admin, "test")) {
                Cache<String> values = values(new ControllerRuntime(client, "test"));
                Informer informer = new Informer(new ApiTransport(client), List.of(values), Duration.ofSeconds(4));
                Thread thread = Thread.startVirtualThread(informer);
                informer.filled().join();
                put(writer, "a", "before");
                awaitValues(values, "before");

                relay.silenceOpenConnections();
                put(writer, "a", "after");

                awaitValues(values, "after");
                thread.interrupt();
            }
        }
    }

    @Test
    void aListOfSeveralPagesIsReadWhole() {
        try (ControllerRuntime writer = new ControllerRuntime(admin, "test");
                ControllerRuntime cluster = new ControllerRuntime(admin, "test")) {
            List<String> expected =
                    IntStream.range(0, 501).mapToObj("%04d"::formatted).toList();
            expected.parallelStream().forEach(value -> put(writer, value, value));
            Cache<String> values = values(cluster);

            cluster.follow().join();

            assertThat(values.all()).isEqualTo(expected);
        }
    }

    @Test
    void aCacheEndsLikeTheServerWhenItsOwnWritesRaceWithItsWatch() {
        try (ControllerRuntime cluster = new ControllerRuntime(admin, "test")) {
            Cache<String> values = values(cluster);
            cluster.follow().join();

            IntStream.range(0, 40).parallel().forEach(number -> {
                Key key = new Key(namespace, "map" + number);
                cluster.api()
                        .create(
                                Kind.CONFIG_MAP,
                                Kind.CONFIG_MAP.blank(key).set("data", JsonTrees.object("value", "first")));
                cluster.api()
                        .patch(Kind.CONFIG_MAP, key, JsonTrees.object("data", JsonTrees.object("value", "second")));
                assertThat(values.get(key)).contains("second");
                cluster.api().delete(Kind.CONFIG_MAP, key);
            });
            put(new ControllerRuntime(admin, "test"), "last", "last");

            awaitValues(values, "last");
        }
    }

    @Test
    void theApiServerIsReachedThroughTheProxyUnlessItIsExempt() throws IOException {
        try (TcpRelay proxy = TcpRelay.proxyTo(admin.getMasterUrl().getPort())) {
            Map<String, String> environment =
                    Map.of("HTTPS_PROXY", "alice:right@127.0.0.1:" + proxy.port(), "no_proxy", "*.corp.test, [::1]");
            for (String url : List.of(admin.getMasterUrl().toString(), "https://kubernetes.default.svc")) {
                Config config = server.config();
                config.setMasterUrl(url);
                config.setHttpsProxy(environment.get("HTTPS_PROXY"));
                config.setNoProxy(environment.get("no_proxy").split(",", -1));
                ApiServerProxy.choose(config, new EnvironmentProxy(environment));
                try (KubernetesClient client =
                        new KubernetesClientBuilder().withConfig(config).build()) {
                    assertThat(client.namespaces().withName(namespace).get()).isNotNull();
                }
            }
            assertThat(proxy.requests())
                    .singleElement()
                    .asString()
                    .startsWith("CONNECT kubernetes.default.svc:443 ")
                    .contains("YWxpY2U6cmlnaHQ=");
        }
    }

    private Cache<String> values(ControllerRuntime cluster) {
        return cluster.watch(Kind.CONFIG_MAP)
                .inNamespace(namespace)
                .as(map -> map.at("/data/value").textValue());
    }

    private void put(ControllerRuntime cluster, String name, String value) {
        Key key = new Key(namespace, name);
        admin.resource(new ConfigMapBuilder()
                        .withNewMetadata()
                        .withName(name)
                        .withNamespace(namespace)
                        .endMetadata()
                        .withData(Map.of("value", value))
                        .build())
                .serverSideApply();
        assertThat(cluster.api().get(Kind.CONFIG_MAP, key)).isPresent();
    }

    private static void awaitValues(Cache<String> values, String... expected) {
        await().atMost(Duration.ofSeconds(60))
                .untilAsserted(() -> assertThat(values.all()).containsExactly(expected));
    }
}
