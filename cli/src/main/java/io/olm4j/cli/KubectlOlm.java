package io.olm4j.cli;

import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.olm4j.cli.catalog.SearchCommand;
import io.olm4j.cli.catalog.ShowCommand;
import io.olm4j.cli.doctor.DoctorCommand;
import io.olm4j.cli.export.ExportCommand;
import io.olm4j.cli.install.InstallCommand;
import io.olm4j.cli.invocation.CommandException;
import io.olm4j.cli.invocation.ExitCode;
import io.olm4j.cli.invocation.Invocation;
import io.olm4j.cli.invocation.Suggestions;
import io.olm4j.cli.invocation.Terminal;
import io.olm4j.cli.mirror.MirrorCommand;
import io.olm4j.cli.operator.HistoryCommand;
import io.olm4j.cli.operator.ListCommand;
import io.olm4j.cli.operator.RollbackCommand;
import io.olm4j.cli.uninstall.UninstallCommand;
import io.olm4j.cli.upgrade.ApproveCommand;
import io.olm4j.cli.upgrade.DiffCommand;
import io.olm4j.commandline.Failures;
import io.quarkus.runtime.QuarkusApplication;
import io.quarkus.runtime.annotations.QuarkusMain;
import java.util.stream.Stream;
import picocli.AutoComplete;
import picocli.CommandLine;

/** The program's entry. */
@QuarkusMain
public final class KubectlOlm implements QuarkusApplication {
    private final KubernetesSerialization serialization;

    KubectlOlm(KubernetesSerialization serialization) {
        this.serialization = serialization;
    }

    @Override
    public int run(String... arguments) {
        try (Invocation invocation = new Invocation(serialization, Terminal.ofThisProcess())) {
            return commandLine(invocation).execute(arguments);
        }
    }

    static CommandLine commandLine(Invocation invocation) {
        CommandLine line = new CommandLine(invocation);
        Stream.<Object>of(
                        new SearchCommand(invocation),
                        new ShowCommand(invocation),
                        new InstallCommand(invocation),
                        new ListCommand(invocation),
                        new DiffCommand(invocation),
                        new ApproveCommand(invocation),
                        new HistoryCommand(invocation),
                        new RollbackCommand(invocation),
                        new UninstallCommand(invocation),
                        new ExportCommand(invocation),
                        new DoctorCommand(invocation),
                        new MirrorCommand(invocation),
                        new CompleteCommand(invocation))
                .forEach(line::addSubcommand);
        line.addSubcommand("completion", new AutoComplete.GenerateCompletion());
        line.addSubcommand(new CommandLine.HelpCommand());
        Terminal terminal = invocation.terminal();
        return line.setExpandAtFiles(false)
                .setOverwrittenOptionsAllowed(true)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setParameterExceptionHandler((mistake, _) -> {
                    terminal.error(Failures.describe(mistake) + suggestion(mistake));
                    return ExitCode.FAILED;
                })
                .setExecutionExceptionHandler((failure, _, _) -> {
                    CommandException explained = CommandException.explain(failure);
                    terminal.error(String.valueOf(explained.getMessage()));
                    return explained.exitCode();
                });
    }

    private static String suggestion(CommandLine.ParameterException mistake) {
        CommandLine command = mistake.getCommandLine();
        String typo = mistake instanceof CommandLine.UnmatchedArgumentException unknown
                ? Suggestions.of(
                        unknown.getUnmatched().getFirst(),
                        Stream.concat(
                                        command.getSubcommands().keySet().stream(),
                                        command.getCommandSpec().optionsMap().keySet().stream()
                                                .filter(name -> name.startsWith("--")))
                                .toList())
                : "";
        return typo.isEmpty() ? " (see --help)" : typo;
    }
}
