package io.olm4j.registry.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import io.olm4j.document.Document;
import io.olm4j.document.Documents;
import io.olm4j.registry.RegistryCommand;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A finished run of a command line. */
record Run(int exitCode, String out, String err) {

    /** Runs the registry in this process or, if {@code OLM4J_REGISTRY} names one, as that executable. */
    static Run registry(Object... words) throws IOException {
        String executable = System.getenv().getOrDefault("OLM4J_REGISTRY", "");
        return executable.isEmpty() ? inProcess(words) : of(executable, words);
    }

    /** Runs the original opm, from the folder that {@code OLM4J_REFERENCE} names. Without it, the test is skipped. */
    static Run opm(Object... words) throws IOException {
        String folder = System.getenv().getOrDefault("OLM4J_REFERENCE", "");
        String reason = "Skipped: this test needs the original opm; set OLM4J_REFERENCE to its folder";
        if (folder.isEmpty()) {
            System.err.println(reason);
        }
        assumeTrue(!folder.isEmpty(), reason);
        return of(folder + "/opm", words);
    }

    String output() {
        assertThat(exitCode).as(err).isZero();
        return out;
    }

    List<JsonNode> documents() {
        return Documents.read(output(), "output").stream()
                .map(Document::content)
                .toList();
    }

    /** The message of a run that must have failed, and printed nothing else. */
    String error() {
        assertThat(exitCode).as(err).isEqualTo(1);
        assertThat(out).isEmpty();
        assertThat(err).startsWith("error: ").hasLineCount(1);
        return err;
    }

    private static Run inProcess(Object... words) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        PrintStream realOut = System.out;
        PrintStream realErr = System.err;
        System.setOut(new PrintStream(out, true, UTF_8));
        System.setErr(new PrintStream(err, true, UTF_8));
        try {
            int exitCode =
                    RegistryCommand.run(Stream.of(words).map(Object::toString).toArray(String[]::new));
            return new Run(exitCode, out.toString(UTF_8), err.toString(UTF_8));
        } finally {
            System.setOut(realOut);
            System.setErr(realErr);
        }
    }

    private static Run of(String executable, Object... words) throws IOException {
        Path err = Files.createTempFile("errors", null);
        try {
            Process process = new ProcessBuilder(Stream.concat(
                                    Stream.of(executable), Stream.of(words).map(Object::toString))
                            .toList())
                    .redirectError(err.toFile())
                    .start();
            String out = new String(process.getInputStream().readAllBytes(), UTF_8);
            return new Run(process.onExit().join().exitValue(), out, Files.readString(err));
        } finally {
            Files.delete(err);
        }
    }
}
