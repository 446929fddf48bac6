package io.olm4j.cli.invocation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.olm4j.json.JsonTrees;
import java.io.ByteArrayOutputStream;
import java.util.List;
import org.junit.jupiter.api.Test;

class TerminalTest {
    private static final String HOSTILE = "a\033]0;title\007\u009b2J\r\nb";

    @Test
    void noWayOfPrintingLetsAControlSequenceThrough() {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Terminal terminal = new Terminal(out, false);

        terminal.line(HOSTILE);
        terminal.heading(HOSTILE);
        terminal.change("+" + HOSTILE);
        terminal.table(List.of(List.of("NAME"), List.of(HOSTILE)));
        assertThat(out.toString(UTF_8).lines()).hasSize(5);
        terminal.data(OutputFormat.JSON, JsonTrees.object(HOSTILE, HOSTILE));
        terminal.data(OutputFormat.YAML, JsonTrees.object(HOSTILE, HOSTILE));

        assertThat(out.toString(UTF_8)).contains("title").doesNotContainPattern("[\\p{Cc}&&[^\n]]");
    }

    @Test
    void coloursWrapOnlyWhatHasBeenEscaped() {
        ByteArrayOutputStream out = new ByteArrayOutputStream();

        new Terminal(out, true).change("- \033[2J");

        assertThat(out.toString(UTF_8)).isEqualTo("\033[31m- \\" + "u001b[2J\033[0m\n");
    }
}
