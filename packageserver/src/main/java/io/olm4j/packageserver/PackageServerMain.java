package io.olm4j.packageserver;

import io.olm4j.document.Printable;
import io.quarkus.runtime.ApplicationLifecycleManager;
import io.quarkus.runtime.Quarkus;
import io.quarkus.runtime.annotations.QuarkusMain;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** Reads the flags, and only then starts the server. */
@QuarkusMain
public final class PackageServerMain {
    PackageServerMain() {}

    public static void main(String... arguments) {
        Flags flags = new Flags();
        CommandLine commandLine = new CommandLine(flags).setOverwrittenOptionsAllowed(true);

        try {
            if (CommandLine.printHelpIfRequested(commandLine.parseArgs(arguments))) {
                return;
            }
            flags.properties().forEach(System::setProperty);
        } catch (CommandLine.ParameterException | IllegalArgumentException e) {
            complain(e);
            System.exit(CommandLine.ExitCode.USAGE);
        }
        Quarkus.run(null, PackageServerMain::exit);
    }

    /** Quarkus' own handler ends the process, except in dev mode, where a stop is part of a reload. */
    static void exit(int code, @Nullable Throwable failure) {
        if (failure != null) {
            complain(failure);
        }
        ApplicationLifecycleManager.getDefaultExitCodeHandler().accept(code, failure);
    }

    private static void complain(Throwable failure) {
        Throwable cause = failure;
        while (cause.getCause() != null
                && !(cause instanceof IllegalArgumentException || cause instanceof CommandLine.ParameterException)) {
            cause = cause.getCause();
        }
        System.err.println("packageserver: " + Printable.line(String.valueOf(cause.getMessage())));
    }
}
