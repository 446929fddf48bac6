package io.olm4j.k8s.e2e.support;

import static io.olm4j.k8s.e2e.support.Cluster.eventually;
import static io.olm4j.k8s.e2e.support.Cluster.kubectl;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.olm4j.testing.Command;
import io.olm4j.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The original OLM, as its own manifests install it. */
public record Original(Path crds, Path manifests, String namespace) {

    private static final String IMAGE = "quay.io/operator-framework/olm:test";

    /** Puts its programs in the cluster's registry, which answers for every host. Without them, the test is skipped. */
    public static Original prepare(Path work) throws IOException {
        Path programs = folder("OLM4J_REFERENCE", "olm", "the original OLM's programs");
        Path release = folder("OLM4J_REFERENCE_MANIFESTS", "olm.yaml", "the original OLM's crds.yaml and olm.yaml");
        push(IMAGE, work.resolve("olm"), programs, "olm", "catalog", "package-server", "copy-content", "cpb");
        push("quay.io/operator-framework/opm:latest", work.resolve("opm"), programs, "opm", "grpc_health_probe");
        String manifests = Stream.of(
                        Files.readString(release.resolve("olm.yaml")).split("(?m)^---$"))
                .filter(document -> !document.contains("name: operatorhubio-catalog"))
                .collect(Collectors.joining("---"))
                .replaceAll("quay\\.io/operator-framework/olm[@:]\\S+", IMAGE);
        return new Original(
                release.resolve("crds.yaml"), Files.writeString(work.resolve("olm.yaml"), manifests), "olm");
    }

    public Original movedTo(String other) throws IOException {
        String moved = Files.readString(manifests).replaceAll("(?m)(name:|namespace:|-) olm$", "$1 " + other);
        return new Original(crds, Files.writeString(manifests, moved), other);
    }

    /** As its install script does. */
    public void install() {
        install("create");
    }

    /** Over what a hand-back leaves. */
    public void reinstall() {
        install("apply", "--server-side", "--force-conflicts");
    }

    private void install(String... verb) {
        kubectl(with(verb, crds)).successfulOutput();
        kubectl("wait", "--for=condition=Established", "-f", crds).successfulOutput();
        kubectl(with(verb, manifests)).successfulOutput();
        eventually(() -> assertThat(new Tenant(namespace).kubectl("get", "csv", "packageserver"))
                .contains("Succeeded"));
    }

    private static Object[] with(String[] verb, Path file) {
        return Stream.concat(Stream.of(verb), Stream.of("-f", file.toString())).toArray();
    }

    private static Path folder(String variable, String file, String content) {
        String folder = System.getenv().getOrDefault(variable, "");
        boolean present = !folder.isEmpty() && Files.exists(Path.of(folder, file));
        String reason = "Skipped: this test needs " + variable + ", a folder with " + content;
        if (!present) {
            System.err.println(reason); // Surefire does not show why a test was skipped
        }
        assumeTrue(present, reason);
        return Path.of(folder);
    }

    static void push(String image, Path root, Path programs, String... names) {
        List<Object> rootfs = new ArrayList<>(List.of(Project.testcluster(), "rootfs", root, "busybox"));
        Stream.of(names).map(programs::resolve).forEach(rootfs::add);
        Command.run(rootfs.toArray()).successfulOutput();
        Command.run(Project.testcluster(), "image", image, root, "--user", "1001")
                .successfulOutput();
    }
}
