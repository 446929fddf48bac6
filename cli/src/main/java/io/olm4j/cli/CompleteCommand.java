package io.olm4j.cli;

import io.fabric8.kubernetes.client.KubernetesClientException;
import io.olm4j.api.Kind;
import io.olm4j.cli.invocation.Invocation;
import io.olm4j.controller.ApiException;
import io.olm4j.json.JsonTrees;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Stack;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IParameterPreprocessor;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** Answers kubectl's own completion, which calls it through {@code kubectl_complete-olm} with the words so far. */
@Command(name = "__complete", hidden = true, preprocessor = CompleteCommand.Verbatim.class)
final class CompleteCommand implements Runnable {
    /** Tells the shell not to offer file names. */
    private static final String NO_FILES = ":4";

    private final Invocation invocation;
    private final List<String> words = new ArrayList<>();

    @Spec
    CommandSpec spec;

    /** The words are a command line that is not finished, so they must not be parsed as this one's. */
    static final class Verbatim implements IParameterPreprocessor {
        @Override
        public boolean preprocess(
                Stack<String> arguments, CommandSpec command, ArgSpec unused, Map<String, Object> info) {
            ((CompleteCommand) command.userObject()).words.addAll(arguments.reversed());
            arguments.clear();
            return true;
        }
    }

    CompleteCommand(Invocation invocation) {
        this.invocation = invocation;
    }

    @Override
    public void run() {
        String begun = words.isEmpty() ? "" : words.removeLast();
        CommandLine root = KubectlOlm.commandLine(invocation);
        root.getCommandSpec().parser().collectErrors(true);
        root.getSubcommands()
                .values()
                .forEach(command -> command.getCommandSpec().parser().collectErrors(true));
        CommandSpec command = root.parseArgs(words.toArray(String[]::new))
                .asCommandLineList()
                .getLast()
                .getCommandSpec();
        Stream<String> candidates = begun.startsWith("-")
                ? command.optionsMap().keySet().stream()
                : Stream.concat(
                        command.subcommands().keySet().stream().filter(name -> !name.equals(spec.name())),
                        names(command));
        candidates
                .filter(candidate -> candidate.startsWith(begun))
                .distinct()
                .sorted()
                .forEach(invocation.terminal()::line);
        invocation.terminal().line(command.name().equals("mirror") ? ":0" : NO_FILES);
    }

    private Stream<String> names(CommandSpec command) {
        String label = command.positionalParameters().stream()
                .map(ArgSpec::paramLabel)
                .findFirst()
                .orElse("");
        if (!label.equals("NAME") && !label.startsWith("PACKAGE")) {
            return Stream.empty();
        }
        try {
            Kind kind = label.equals("NAME") ? Kind.SUBSCRIPTION : Kind.PACKAGE_MANIFEST;
            return invocation.cluster().api().table(kind, invocation.namespace(), "").stream()
                    .map(JsonTrees::name);
        } catch (ApiException | KubernetesClientException _) {
            return Stream.empty();
        }
    }
}
