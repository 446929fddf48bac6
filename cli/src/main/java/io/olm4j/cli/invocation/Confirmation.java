package io.olm4j.cli.invocation;

import java.io.IOException;
import picocli.CommandLine.Option;

/** The flags of a command that changes something. */
public final class Confirmation {
    @Option(
            names = {"--dry-run", "--dry-run=client"},
            description = "Show what would change, and change nothing.")
    boolean dryRun;

    @Option(
            names = {"-y", "--yes"},
            description = "Do not ask.")
    boolean yes;

    public boolean isDryRun() {
        return dryRun;
    }

    /** False for a dry run. Any answer but yes ends the command. */
    public boolean allows(Terminal terminal, String question) throws IOException {
        if (dryRun || yes) {
            return !dryRun;
        }
        String answer = terminal.ask(question + " [y/N] ")
                .orElseThrow(() -> new CommandException(
                        ExitCode.DECLINED, "nobody has answered, so nothing was changed; a script needs --yes"));
        if (!answer.strip().matches("(?i)y|yes")) {
            throw new CommandException(ExitCode.DECLINED, "nothing was changed");
        }
        return true;
    }
}
