package io.olm4j.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.olm4j.commandline.Failures;
import io.olm4j.commandline.ProgramVersion;
import io.olm4j.registry.cli.AddCommand;
import io.olm4j.registry.cli.AlphaCommands;
import io.olm4j.registry.cli.DeprecateCommand;
import io.olm4j.registry.cli.DiffCommand;
import io.olm4j.registry.cli.GenerateCommands;
import io.olm4j.registry.cli.GraphCommand;
import io.olm4j.registry.cli.HealthProbeCommand;
import io.olm4j.registry.cli.IndexCommands;
import io.olm4j.registry.cli.InitCommand;
import io.olm4j.registry.cli.MigrateCommand;
import io.olm4j.registry.cli.PushCommand;
import io.olm4j.registry.cli.RemoveCommand;
import io.olm4j.registry.cli.RenderCommand;
import io.olm4j.registry.cli.UnpackCommand;
import io.olm4j.registry.cli.ValidateCommand;
import io.olm4j.registry.cli.VersionCommand;
import io.olm4j.registry.serve.ServeCommand;
import io.quarkus.runtime.LaunchMode;
import io.quarkus.runtime.annotations.QuarkusMain;
import java.io.PrintWriter;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.HelpCommand;
import picocli.CommandLine.ScopeType;

/** The program's entry. Only {@code serve} starts Quarkus, so the other commands open no port. */
@QuarkusMain
@Command(
        name = "registry",
        description = "Serves, builds and checks catalogs of Kubernetes operators.",
        mixinStandardHelpOptions = true,
        versionProvider = ProgramVersion.class,
        scope = ScopeType.INHERIT,
        subcommands = {
            ServeCommand.class,
            ValidateCommand.class,
            RenderCommand.class,
            InitCommand.class,
            GraphCommand.class,
            AddCommand.class,
            RemoveCommand.class,
            DeprecateCommand.class,
            DiffCommand.class,
            MigrateCommand.class,
            GenerateCommands.class,
            IndexCommands.class,
            AlphaCommands.class,
            PushCommand.class,
            UnpackCommand.class,
            HealthProbeCommand.class,
            VersionCommand.class,
            HelpCommand.class,
        })
public final class RegistryCommand {

    public static void main(String... args) {
        // Until Quarkus has started, every level is on, and the HTTP client would spell out each byte for the log.
        Logger.getLogger("").setLevel(Level.INFO);
        int status = run(args);
        if (LaunchMode.current() != LaunchMode.DEVELOPMENT) {
            System.exit(status);
        }
    }

    /** Exits with 1 after a failure and with 2 after a mistake in the arguments. */
    public static int run(String... args) {
        CommandLine commandLine = commandLine();
        OpmArguments.acceptRegistryFlags(commandLine);
        try {
            return commandLine.execute(OpmArguments.arrange(commandLine, List.of(args)));
        } catch (CommandLine.ParameterException absent) {
            commandLine.getErr().println("error: " + Failures.describe(absent));
            return CommandLine.ExitCode.USAGE;
        } finally {
            commandLine.getOut().flush();
        }
    }

    private static CommandLine commandLine() {
        return new CommandLine(new RegistryCommand())
                .setOut(new PrintWriter(System.out, true, UTF_8))
                .setErr(new PrintWriter(System.err, true, UTF_8))
                .setExpandAtFiles(false)
                .setOverwrittenOptionsAllowed(true)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setParameterExceptionHandler((mistake, _) -> {
                    CommandLine command = mistake.getCommandLine();
                    command.getErr().println("error: " + Failures.describe(mistake));
                    command.getErr().println("See '" + command.getCommandSpec().qualifiedName() + " --help'.");
                    return command.getCommandSpec().exitCodeOnInvalidInput();
                })
                .setExecutionExceptionHandler((failure, command, _) -> {
                    command.getErr().println("error: " + Failures.describe(failure));
                    return CommandLine.ExitCode.SOFTWARE;
                });
    }
}
