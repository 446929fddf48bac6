package io.olm4j.cli.invocation;

import io.olm4j.commandline.Failures;
import io.olm4j.controller.ApiException;

/** Ends a command with one sentence and an exit code. */
public final class CommandException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final int exitCode;

    CommandException(int exitCode, String message) {
        super(message);
        this.exitCode = exitCode;
    }

    public static CommandException failed(String message) {
        return new CommandException(ExitCode.FAILED, message);
    }

    public static CommandException blocked(String message) {
        return new CommandException(ExitCode.BLOCKED, message);
    }

    public static CommandException explain(Throwable failure) {
        return switch (failure) {
            case CommandException own -> own;
            case ApiException refusal
            when refusal.code() == 401 -> failed("the cluster does not accept your credentials; log in again");
            case ApiException silence
            when silence.code() == 0 ->
                failed(Failures.describe(silence).replaceAll("(\\w+\\.)+[\\w$]+Exception: ", ""));
            default -> failed(Failures.describe(failure));
        };
    }

    public int exitCode() {
        return exitCode;
    }
}
