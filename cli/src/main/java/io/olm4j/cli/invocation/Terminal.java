package io.olm4j.cli.invocation;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.olm4j.commandline.Columns;
import io.olm4j.commandline.ProgressLine;
import io.olm4j.commandline.StandardOutput;
import io.olm4j.document.JsonOutput;
import io.olm4j.document.Printable;
import io.olm4j.document.YamlOutput;
import io.olm4j.json.JsonTrees;
import java.io.BufferedReader;
import java.io.Console;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** All that the program prints and asks. Every line is escaped, since much of it comes from catalogs. */
public final class Terminal {
    private static final String BOLD = "1";
    private static final String RED = "31";
    private static final String GREEN = "32";
    private static final String YELLOW = "33";

    private final OutputStream out;
    private final boolean coloured;
    private final ProgressLine progress = new ProgressLine();

    Terminal(OutputStream out, boolean coloured) {
        this.out = out;
        this.coloured = coloured;
    }

    public static Terminal ofThisProcess() {
        boolean wanted =
                System.getenv().getOrDefault("NO_COLOR", "").isEmpty() && !"dumb".equals(System.getenv("TERM"));
        return new Terminal(new StandardOutput(), wanted && isInteractive());
    }

    public void line(String text) {
        write(Printable.line(text) + "\n");
    }

    public void heading(String text) {
        line(BOLD, text);
    }

    /** A line whose first character says whether something is added, removed or changed. */
    public void change(String text) {
        switch (text.isEmpty() ? ' ' : text.charAt(0)) {
            case '+' -> line(GREEN, text);
            case '-' -> line(RED, text);
            case '~', '!' -> line(YELLOW, text);
            default -> line(text);
        }
    }

    /** The first row is the heading. An empty cell shows as a dash, so that every row has all its columns. */
    public void table(List<List<String>> rows) {
        List<String> lines = Columns.align(
                rows.stream()
                        .map(row -> row.stream()
                                .map(cell -> cell.isEmpty() ? "-" : cell)
                                .toList())
                        .toList(),
                3);
        write(Stream.concat(
                        Stream.of(styled(BOLD, lines.getFirst())),
                        lines.stream().skip(1))
                .collect(Collectors.joining("\n", "", "\n")));
    }

    /** YAML has a document for each item of a list of objects, as people keep them in Git. */
    public void data(OutputFormat format, JsonNode data) {
        try {
            if (format == OutputFormat.JSON) {
                write(JsonOutput.of(data));
                return;
            }
            for (JsonNode document : JsonTrees.kind(data).equals("List") ? data.path("items") : List.of(data)) {
                write(YamlOutput.of(document));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A line on standard error. */
    public synchronized void aside(String text) {
        progress.show("");
        System.err.println(Printable.line(text));
    }

    public void warn(String text) {
        aside("warning: " + text);
    }

    public void error(String text) {
        aside("error: " + text);
    }

    /** Shown only on a terminal, until the next line is printed. */
    public synchronized void progress(String activity) {
        progress.show(activity);
    }

    /** Empty if there is nobody to answer. */
    Optional<String> ask(String question) throws IOException {
        progress("");
        System.err.print(Printable.line(question));
        System.err.flush();
        String answer = new BufferedReader(new InputStreamReader(System.in, UTF_8)).readLine();
        // Only somebody who types ends the question's line.
        if (answer == null || !isInteractive()) {
            System.err.println();
        }
        return Optional.ofNullable(answer);
    }

    private static boolean isInteractive() {
        return Stream.ofNullable(System.console()).anyMatch(Console::isTerminal);
    }

    private void line(String style, String text) {
        write(styled(style, Printable.line(text)) + "\n");
    }

    private String styled(String style, String safe) {
        return coloured ? "\033[" + style + "m" + safe + "\033[0m" : safe;
    }

    private synchronized void write(String safe) {
        progress.show("");
        try {
            out.write(safe.getBytes(UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
