package io.olm4j.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.stream.Stream;

/** One run of the program, in this process. */
public record Run(int exitCode, String out, String err) {
    public static Run of(Object... words) {
        return answering("", words);
    }

    public static synchronized Run answering(String input, Object... words) {
        PrintStream realOut = System.out;
        PrintStream realErr = System.err;
        InputStream realIn = System.in;
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        System.setOut(new PrintStream(out, true, UTF_8));
        System.setErr(new PrintStream(err, true, UTF_8));
        System.setIn(new ByteArrayInputStream(input.getBytes(UTF_8)));
        try {
            int code = new KubectlOlm(new KubernetesSerialization())
                    .run(Stream.of(words).map(Object::toString).toArray(String[]::new));
            return new Run(code, out.toString(UTF_8), err.toString(UTF_8));
        } finally {
            System.setOut(realOut);
            System.setErr(realErr);
            System.setIn(realIn);
            System.clearProperty("kubeconfig");
        }
    }

    public Run succeeded() {
        assertThat(exitCode).as(toString()).isZero();
        return this;
    }

    /** It has ended with this code, and its last line is one error with these words. */
    public void failedWith(int code, String... words) {
        assertThat(exitCode).as(toString()).isEqualTo(code);
        assertThat(err.lines().filter(line -> line.startsWith("error: ")))
                .as(toString())
                .singleElement()
                .asString()
                .contains(words)
                .doesNotContain("Exception");
    }
}
