package io.olm4j.k8s.e2e.support;

import static io.olm4j.k8s.e2e.support.Cluster.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.olm4j.testing.Command;
import java.nio.file.Path;
import java.util.stream.Stream;

/** {@code kubectl olm} in one namespace, through the real kubectl. */
public record Plugin(String namespace) {
    /** The words are split at spaces. */
    public Command run(String words) {
        return Cluster.kubectl(Stream.concat(Stream.of("olm", "-n", namespace), Stream.of(words.split(" ")))
                .toArray());
    }

    public String succeeds(String words) {
        return run(words).successfulOutput();
    }

    public String endsWith(int exitCode, String words) {
        Command command = run(words);
        assertThat(command.exitCode()).as(command.output()).isEqualTo(exitCode);
        return command.output();
    }

    /** Keeps standard output apart from the rest, in a file. */
    public Path writes(String words, Path file) {
        Command.run("sh", "-c", "kubectl olm -n " + namespace + " " + words + " >" + file)
                .successfulOutput();
        return file;
    }

    public void awaitPackages(String... names) {
        eventually(() ->
                assertThat(new Tenant(namespace).names("packagemanifests")).contains(names));
    }
}
