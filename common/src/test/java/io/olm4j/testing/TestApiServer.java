package io.olm4j.testing;

import io.fabric8.kubernetes.api.model.NamespaceBuilder;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Stream;

/** A real API server, etcd and controller manager on loopback, with OLM's CRDs and no kubelet. */
public final class TestApiServer implements AutoCloseable {

    /** The system property by which tests, in Quarkus' class loader, find the server that was started outside it. */
    static final String STATE_PROPERTY = "olm4j.test.cluster";

    private final Path state;

    private TestApiServer(Path state) {
        this.state = state;
    }

    public static TestApiServer start() {
        TestApiServer server = new TestApiServer(temporaryFolder());
        try {
            server.testcluster("up", "--api-only").successfulOutput();
            server.kubectl("apply", "-f", Project.crds()).successfulOutput();
            server.kubectl("wait", "--for=condition=Established", "--timeout=120s", "-f", Project.crds())
                    .successfulOutput();
            return server;
        } catch (RuntimeException | AssertionError e) {
            server.close();
            throw e;
        }
    }

    /** The server that {@link ApiServerResource} has started. */
    public static TestApiServer running() {
        return new TestApiServer(Path.of(System.getProperty(STATE_PROPERTY)));
    }

    /** Creates a namespace that no other test uses, and returns its name. */
    public static String newNamespace(KubernetesClient client) {
        return client.resource(new NamespaceBuilder()
                        .withNewMetadata()
                        .withGenerateName("test-")
                        .endMetadata()
                        .build())
                .create()
                .getMetadata()
                .getName();
    }

    /** The folder with {@code kubeconfig}, {@code pki/} and {@code logs/}. */
    public Path state() {
        return state;
    }

    public Path kubeconfig() {
        return state.resolve("kubeconfig");
    }

    /** The settings of a client that is an administrator. */
    public Config config() {
        return Config.fromKubeconfig(kubeconfig().toFile());
    }

    public KubernetesClient newClient() {
        return new KubernetesClientBuilder().withConfig(config()).build();
    }

    public Command kubectl(Object... arguments) {
        return testcluster(Stream.concat(Stream.of("exec", "kubectl"), Arrays.stream(arguments))
                .toArray());
    }

    /** Runs {@code testcluster backup} or {@code restore}, each of which restarts the API server. */
    public void etcd(String action) {
        testcluster(action).successfulOutput();
    }

    @Override
    public void close() {
        testcluster("down").successfulOutput();
    }

    private Command testcluster(Object... arguments) {
        return Command.run(
                Map.of("TESTCLUSTER_DIR", state.toString()),
                Stream.concat(Stream.of(Project.testcluster()), Arrays.stream(arguments))
                        .toArray());
    }

    private static Path temporaryFolder() {
        try {
            return Files.createTempDirectory("olm4j-api-server");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
