package io.olm4j.controller;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.http.BasicBuilder;
import io.fabric8.kubernetes.client.http.HttpRequest;
import io.fabric8.kubernetes.client.http.Interceptor;
import io.olm4j.api.Key;
import io.olm4j.testing.TestApiServer;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;

class LeadershipTest {

    private static final Key LEASE = new Key("kube-system", "replica");

    private final AtomicBoolean cutOff = new AtomicBoolean();
    private final AtomicBoolean replaced = new AtomicBoolean();

    @Test
    void aLeaderThatIsCutOffCarriesOnUnlessAStandbyHasTakenOver() throws InterruptedException {
        try (TestApiServer server = TestApiServer.start();
                KubernetesClient flaky = flakyClient(server, cutOff);
                KubernetesClient steady = server.newClient()) {
            Leadership first = new Leadership(new ApiTransport(flaky), LEASE, () -> {}, () -> replaced.set(true));
            Leadership second = new Leadership(new ApiTransport(steady), LEASE, () -> {}, () -> {});
            try {
                first.seek();
                within(30, first::isHeld);

                cutOff.set(true);
                within(15, () -> !first.isHeld());
                cutOff.set(false);
                within(10, first::isHeld);
                assertThat(replaced).isFalse();

                second.seek();
                cutOff.set(true);
                within(20, second::isHeld);
                assertThat(first.isHeld()).isFalse();
                cutOff.set(false);
                within(10, replaced::get);
            } finally {
                first.resign();
                second.resign();
            }
            assertThat(steady.leases()
                            .inNamespace(LEASE.namespace())
                            .withName(LEASE.name())
                            .get()
                            .getSpec()
                            .getHolderIdentity())
                    .isNullOrEmpty();
        }
    }

    @Test
    void anOutageLongerThanTheLeaseDoesNotUnseatTheLeader() throws InterruptedException {
        AtomicBoolean standbyCutOff = new AtomicBoolean();
        try (TestApiServer server = TestApiServer.start();
                KubernetesClient leaders = flakyClient(server, cutOff);
                KubernetesClient standbys = flakyClient(server, standbyCutOff)) {
            Leadership leader = new Leadership(new ApiTransport(leaders), LEASE, () -> {}, () -> replaced.set(true));
            Leadership standby = new Leadership(new ApiTransport(standbys), LEASE, () -> {}, () -> {});
            try {
                leader.seek();
                within(30, leader::isHeld);
                cutOff.set(true);
                standby.seek();
                Thread.sleep(Duration.ofSeconds(2));

                standbyCutOff.set(true);
                Thread.sleep(Duration.ofSeconds(15));
                standbyCutOff.set(false);
                Thread.sleep(Duration.ofSeconds(2));
                cutOff.set(false);

                within(10, () -> leader.isHeld() || replaced.get());
                assertThat(replaced).isFalse();
                assertThat(standby.isHeld()).isFalse();
            } finally {
                leader.resign();
                standby.resign();
            }
        }
    }

    private static KubernetesClient flakyClient(TestApiServer server, AtomicBoolean cutOff) {
        Interceptor cut = new Interceptor() {
            @Override
            public void before(BasicBuilder builder, HttpRequest request, RequestTags tags) {
                if (cutOff.get()) {
                    throw new ApiException(0, "", "cut off");
                }
            }
        };
        return new KubernetesClientBuilder()
                .withConfig(server.config())
                .withHttpClientBuilderConsumer(http -> http.addOrReplaceInterceptor("cut", cut))
                .build();
    }

    private static void within(int seconds, BooleanSupplier condition) throws InterruptedException {
        for (int tenths = 0; tenths < seconds * 10 && !condition.getAsBoolean(); tenths++) {
            Thread.sleep(100);
        }
        assertThat(condition.getAsBoolean()).as("within %d s", seconds).isTrue();
    }
}
