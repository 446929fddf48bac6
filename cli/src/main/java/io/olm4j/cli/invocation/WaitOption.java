package io.olm4j.cli.invocation;

import io.olm4j.commandline.DurationConverter;
import io.olm4j.controller.ApiException;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Supplier;
import picocli.CommandLine.Option;

/** The flag of a command that waits for the controllers. */
public final class WaitOption {
    private static final Duration BETWEEN_LOOKS = Duration.ofMillis(250);

    /** A cause that passes sooner was on its way out, or not yet replaced by a newer status. */
    private static final Duration LASTING = Duration.ofSeconds(5);

    @Option(
            names = "--timeout",
            paramLabel = "DURATION",
            converter = DurationConverter.class,
            description = "How long to wait; 0 does not wait. Default: 10m.")
    Duration timeout = Duration.ofMinutes(10);

    /** What one look has found. */
    public sealed interface Progress {
        record Done() implements Progress {}

        record Underway(String activity) implements Progress {}

        record Blocked(String cause) implements Progress {}
    }

    public boolean isWanted() {
        return timeout.isPositive();
    }

    /** Returns once it is done, and ends the command if it stays blocked or the time runs out. */
    public void until(Terminal terminal, Supplier<Progress> look) throws InterruptedException {
        Instant deadline = Instant.now().plus(timeout);
        Instant lastUnblocked = Instant.now();
        while (true) {
            String state;
            switch (lookOnce(look)) {
                case Progress.Done _ -> {
                    return;
                }
                case Progress.Underway(String activity) -> {
                    lastUnblocked = Instant.now();
                    state = activity;
                }
                case Progress.Blocked(String cause) -> state = cause;
            }
            if (Instant.now().isAfter(lastUnblocked.plus(LASTING))) {
                throw CommandException.blocked(state);
            }
            if (Instant.now().isAfter(deadline)) {
                throw CommandException.blocked("the wait has run out, and the cluster goes on by itself: " + state);
            }
            terminal.progress(state);
            Thread.sleep(BETWEEN_LOOKS);
        }
    }

    private static Progress lookOnce(Supplier<Progress> look) {
        try {
            return look.get();
        } catch (ApiException e) {
            if (!e.isPassing() || e.code() == 401) {
                throw e;
            }
            return new Progress.Underway(String.valueOf(e.getMessage()));
        }
    }
}
