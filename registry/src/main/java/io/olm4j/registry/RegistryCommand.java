package io.olm4j.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.olm4j.commandline.Failures;
import io.olm4j.commandline.ProgramVersion;
import io.olm4j.registry.cli.AddCommand;
import io.olm4j.registry.cli.GraphCommand;
import io.olm4j.registry.cli.HealthProbeCommand;
import io.olm4j.registry.cli.InitCommand;
import io.olm4j.registry.cli.PushCommand;
import io.olm4j.registry.cli.RenderCommand;
import io.olm4j.registry.cli.UnpackCommand;
import io.olm4j.registry.cli.ValidateCommand;
import io.olm4j.registry.serve.ServeCommand;
import io.quarkus.runtime.LaunchMode;
import io.quarkus.runtime.annotations.QuarkusMain;
import java.io.PrintWriter;
import java.util.Arrays;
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
            PushCommand.class,
            UnpackCommand.class,
            HealthProbeCommand.class,
            HelpCommand.class,
        })
public final class RegistryCommand {

    public static void main(String... args) {
        CommandLine commandLine = commandLine();
        // Scripts written for opm say "opm registry add" and "opm registry serve".
        int first = args.length > 0 && args[0].equals("registry") ? 1 : 0;
        int status = commandLine.execute(Arrays.copyOfRange(args, first, args.length));
        commandLine.getOut().flush();
        if (LaunchMode.current() != LaunchMode.DEVELOPMENT) {
            System.exit(status);
        }
    }

    /** Exits with 1 after a failure and with 2 after a mistake in the arguments. */
    public static CommandLine commandLine() {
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
