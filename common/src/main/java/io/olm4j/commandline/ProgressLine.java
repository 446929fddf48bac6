package io.olm4j.commandline;

import io.olm4j.document.Printable;
import java.io.Console;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** One line on standard error that is rewritten as work goes on and wiped at the end, if that is a terminal. */
public final class ProgressLine implements AutoCloseable {
    private static final String WIPE = "\r\033[K";
    private static final int WIDTH = 78;

    private final boolean visible = errorsGoToTerminal() && !"dumb".equals(System.getenv("TERM"));
    private String shown = "";

    public synchronized void show(String activity) {
        String line = Printable.line(activity);
        if (visible && !line.equals(shown)) {
            shown = line;
            System.err.print(WIPE + line.substring(0, Math.min(line.length(), WIDTH)));
            System.err.flush();
        }
    }

    /** Prints a line that stays, on a terminal or not. */
    public synchronized void warn(String message) {
        show("");
        System.err.println("warning: " + Printable.line(message));
    }

    @Override
    public void close() {
        show("");
    }

    /** Java can only tell whether input and output both are a terminal, and output is usually sent to a file. */
    private static boolean errorsGoToTerminal() {
        try {
            return Files.readSymbolicLink(Path.of("/proc/self/fd/2")).toString().matches("/dev/(pts/|tty).*");
        } catch (IOException e) {
            return Stream.ofNullable(System.console()).anyMatch(Console::isTerminal);
        }
    }
}
