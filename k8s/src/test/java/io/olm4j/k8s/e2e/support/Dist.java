package io.olm4j.k8s.e2e.support;

import static io.olm4j.k8s.e2e.support.Cluster.eventually;
import static io.olm4j.k8s.e2e.support.Cluster.kubectl;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.olm4j.testing.Command;
import io.olm4j.testing.Project;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** What {@code make dist} has built, as an administrator uses it. */
public final class Dist {
    public static final Path FOLDER = Path.of(System.getenv("DIST"));
    public static final Path CHART = FOLDER.resolve("chart");

    private Dist() {}

    /** Runs one of its scripts for the cluster's registry. Settings are of the form {@code NAME=value}. */
    public static Command run(String script, String... settings) {
        return runFrom(FOLDER, script, settings);
    }

    public static Command runFrom(Path dist, String script, String... settings) {
        return Command.run(Stream.of(
                        Stream.of("env", "INSECURE=1", "DEFAULT_CATALOG=0"),
                        Stream.of(settings),
                        Stream.of(dist.resolve(script)))
                .flatMap(words -> words)
                .toArray());
    }

    public static Command helm(Object... arguments) {
        return Command.run(
                Stream.concat(Stream.of("helm"), Stream.of(arguments)).toArray());
    }

    /** The {@code dist/} of olm4j's first release. Without it, the test is skipped. */
    public static Path previous() {
        String previous = System.getenv().getOrDefault("OLM4J_PREVIOUS", "");
        if (previous.isEmpty()) {
            System.err.println("Skipped: this test needs OLM4J_PREVIOUS, the dist/ of an earlier release");
        }
        assumeTrue(!previous.isEmpty());
        return Path.of(previous);
    }

    /** Waits until the three services run in a namespace, and none is being replaced. */
    public static void awaitReady(String namespace) {
        Tenant home = new Tenant(namespace);
        eventually(() -> {
            for (String service : List.of("olm-operator", "catalog-operator", "packageserver")) {
                home.kubectl("rollout", "status", "deployment/" + service, "--timeout=20s");
            }
            assertThat(home.get("deployment/packageserver", "{..containers[0].image}"))
                    .isEqualTo(home.get("csv/packageserver", "{..containers[0].image}"));
            assertThat(home.get("csv/packageserver", "{.status.phase}")).isEqualTo("Succeeded");
            kubectl("get", "packagemanifests").successfulOutput();
        });
    }

    /** Starts a second registry on the node. Settings are the registry's own variables. */
    public static String startRegistry(int port, String... settings) {
        String host = "10.244.0.1:" + port;
        Command.run(Stream.of(
                                Stream.of(
                                        Project.testcluster(),
                                        "spawn",
                                        "registry-" + port,
                                        "env",
                                        "REGISTRY_HTTP_ADDR=" + host),
                                Stream.of(settings),
                                Stream.of(
                                        "docker-registry",
                                        "serve",
                                        Path.of(System.getenv("TESTCLUSTER_DIR"), "registry.yaml")))
                        .flatMap(words -> words)
                        .toArray())
                .successfulOutput();
        eventually(
                () -> assertThat(Command.run("ss", "-Hltn").successfulOutput()).contains(host));
        return host;
    }
}
