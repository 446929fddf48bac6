package io.olm4j.controller;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.ConfigBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.olm4j.api.Key;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class LeaderFenceTest extends OnApiServer {

    private static final String RUNNING = "{running: {}}";
    private static final String CRASHED = "{waiting: {reason: CrashLoopBackOff}}";

    @Test
    void theTokenOfASilentLeaderIsRefusedOnceAnotherLeads() {
        createLeader(RUNNING);
        try (KubernetesClient frozen = clientOfLeader()) {
            takeOver();

            assertThatThrownBy(() -> askForVersion(frozen)).hasMessage("Unauthorized");
        }
    }

    @Test
    void aLeaderThatHasCrashedKeepsItsPod() {
        createLeader(CRASHED);
        try (KubernetesClient restarted = clientOfLeader()) {
            takeOver();

            assertThat(admin.pods().inNamespace(namespace).withName("leader").get())
                    .isNotNull();
            assertThat(askForVersion(restarted)).isEqualTo(200);
        }
    }

    private void createLeader(String state) {
        admin.resourceList("""
                ---
                {apiVersion: v1, kind: ServiceAccount, metadata: {name: leader}}
                ---
                {apiVersion: v1, kind: Pod, metadata: {name: leader},
                 spec: {serviceAccountName: leader, nodeName: node, containers: [{name: main, image: main}]}}
                ---
                {apiVersion: coordination.k8s.io/v1, kind: Lease, metadata: {name: replica},
                 spec: {holderIdentity: leader, leaseDurationSeconds: 1}}
                """).inNamespace(namespace).create();
        String status = "status: {containerStatuses: [{name: main, state: %s}]}".formatted(state);
        server.kubectl("-n", namespace, "patch", "pod/leader", "--subresource=status", "--type=merge", "-p", status)
                .successfulOutput();
    }

    private KubernetesClient clientOfLeader() {
        String token = server.kubectl(
                        "-n",
                        namespace,
                        "create",
                        "token",
                        "leader",
                        "--bound-object-kind=Pod",
                        "--bound-object-name=leader")
                .successfulOutput();
        return new KubernetesClientBuilder()
                .withConfig(new ConfigBuilder(Config.empty())
                        .withMasterUrl(server.config().getMasterUrl())
                        .withTrustCerts()
                        .withOauthToken(token.strip())
                        .build())
                .build();
    }

    private void takeOver() {
        CompletableFuture<Boolean> elected = new CompletableFuture<>();
        Leadership standby = new Leadership(
                new ApiTransport(admin), new Key(namespace, "replica"), () -> elected.complete(true), () -> {});
        standby.seek();
        try {
            assertThat(elected).succeedsWithin(Duration.ofSeconds(30));
        } finally {
            standby.resign();
        }
    }

    private static int askForVersion(KubernetesClient client) {
        ApiTransport transport = new ApiTransport(client);
        return transport.send(transport.request("/version").build()).code();
    }
}
