package io.olm4j.commandline;

import io.olm4j.document.Printable;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.util.Objects;

/** Words a failure for the person who ran the command. */
public final class Failures {
    private Failures() {}

    /** One line that is safe to print. */
    public static String describe(Throwable failure) {
        return switch (failure) {
            case UncheckedIOException wrapper when wrapper.getCause() != null -> describe(wrapper.getCause());
            case FileSystemException file -> Printable.line(file.getFile() + ": " + Printable.reason(file));
            case OutOfMemoryError _ -> "out of memory; raise the memory limit or -Xmx";
            default -> Printable.line(Objects.requireNonNullElse(failure.getMessage(), failure.toString()));
        };
    }
}
