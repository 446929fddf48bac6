package io.olm4j.k8s.e2e.support;

import io.olm4j.testing.TestApiServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;

/** A controller that runs as a local process, as an administrator of an API server of its own. */
public record Daemon(Process process) implements AutoCloseable {

    /** Its output is added to {@code target/<program>.log}. */
    public static Daemon start(TestApiServer server, Path program, Object... arguments) {
        ProcessBuilder builder = new ProcessBuilder(Stream.concat(Stream.of(program), Arrays.stream(arguments))
                .map(Object::toString)
                .toList());
        builder.environment().put("KUBECONFIG", server.kubeconfig().toString());
        builder.redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(log(program).toFile()));
        try {
            return new Daemon(builder.start());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Path log(Path program) {
        return Path.of("target", program.getFileName() + ".log");
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().join();
    }
}
