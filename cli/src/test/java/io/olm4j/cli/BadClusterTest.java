package io.olm4j.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.ServiceAccountBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.olm4j.testing.TestApiServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the commands say of clusters that lack something. No controller runs here. */
class BadClusterTest {
    private static final List<List<String>> COMMANDS = Stream.of(
                    "search x",
                    "show x",
                    "install x -y",
                    "list",
                    "diff x",
                    "approve x",
                    "history x",
                    "rollback x",
                    "uninstall x",
                    "export")
            .map(line -> List.of(line.split(" ")))
            .toList();

    @TempDir
    Path folder;

    @Test
    void withoutAClusterEachCommandSaysSoInOneSentence() throws IOException {
        Path closed = Files.writeString(folder.resolve("closed"), """
            current-context: c
            contexts: [{name: c, context: {cluster: c, user: u}}]
            clusters: [{name: c, cluster: {server: "https://127.0.0.1:1"}}]
            users: [{name: u, user: {token: t}}]
            """);
        Path empty = Files.writeString(folder.resolve("empty"), "kind: Config");

        COMMANDS.forEach(
                command -> run(closed, command).failedWith(2, "cannot reach the API server at https://127.0.0.1:1"));
        run(empty, List.of("doctor")).failedWith(2, "no cluster is chosen");
        run(closed, List.of("list", "--context=other")).failedWith(2, "has no context other");
        run(folder.resolve("absent"), List.of("list")).failedWith(2, "cannot read");
    }

    @Test
    void whatCanBeShownIsShownUntilNothingIsLeft() throws IOException {
        try (TestApiServer server = TestApiServer.start();
                KubernetesClient client = server.newClient()) {
            client.resourceList("""
                apiVersion: operators.coreos.com/v1alpha1
                kind: Subscription
                metadata: {name: vault, namespace: default}
                spec: {name: vault, source: main, sourceNamespace: olm}
                """).create();
            Path admin = server.kubeconfig();

            Run listed = run(admin, List.of("list", "-A")).succeeded();
            assertThat(listed.out()).containsPattern("default +vault +- +unknown +False");
            assertThat(listed.err()).contains("packageserver does not answer");
            run(admin, List.of("search", "x")).failedWith(2, "packageserver does not answer", "doctor");
            run(admin, List.of("diff", "vualt")).failedWith(2, "did you mean vault?");
            run(admin, List.of("diff", "vault", "-n", "kube-system")).failedWith(2, "try -n default");
            assertThat(Run.of("__complete", "history", "--kubeconfig", admin, "va")
                            .out())
                    .isEqualTo("vault\n:4\n");

            run(withoutRights(client), List.of("list")).failedWith(2, "cannot list resource \"subscriptions\"");

            client.apiextensions()
                    .v1()
                    .customResourceDefinitions()
                    .withTimeout(1, TimeUnit.MINUTES)
                    .delete();
            Awaitility.await()
                    .untilAsserted(() ->
                            COMMANDS.forEach(command -> run(admin, command).failedWith(2, "olm4j is not installed")));
        }
    }

    @Test
    void mistakesInTheArgumentsGetASuggestion() {
        Run.of("isntall", "x").failedWith(2, "did you mean install?");
        Run.of("uninstall", "x", "--prge").failedWith(2, "did you mean --purge?");
        Run.of("install", "x", "--timeout=soon").failedWith(2, "not a duration");
        assertThat(Run.of("__complete", "un").out()).isEqualTo("uninstall\n:4\n");
        assertThat(Run.of("__complete", "diff", "x", "--fu").out()).isEqualTo("--full\n:4\n");
    }

    private Path withoutRights(KubernetesClient client) throws IOException {
        client.resource(new ServiceAccountBuilder()
                        .withNewMetadata()
                        .withName("nobody")
                        .withNamespace("default")
                        .endMetadata()
                        .build())
                .create();
        String token = client.serviceAccounts()
                .inNamespace("default")
                .withName("nobody")
                .tokenRequest()
                .getStatus()
                .getToken();
        return Files.writeString(folder.resolve("nobody"), """
            current-context: c
            contexts: [{name: c, context: {cluster: c, user: u}}]
            clusters: [{name: c, cluster: {server: "%s", insecure-skip-tls-verify: true}}]
            users: [{name: u, user: {token: %s}}]
            """.formatted(client.getMasterUrl(), token));
    }

    private static Run run(Path kubeconfig, List<String> command) {
        return Run.of(Stream.concat(command.stream(), Stream.of("--kubeconfig=" + kubeconfig))
                .toArray());
    }
}
