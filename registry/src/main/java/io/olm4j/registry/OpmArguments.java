package io.olm4j.registry;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import picocli.CommandLine;

/** Takes a command line as scripts write it for opm, whose flags may stand before their command. */
final class OpmArguments {
    private static final String EDIT = "edit a file-based catalog with 'registry remove', or 'registry deprecate'";
    private static final String SELECT =
            "choose packages with 'kubectl olm mirror', or delete the others' folders from a file-based catalog";

    /** What opm has and this has not, with what to do instead. */
    private static final Map<String, String> ABSENT = Map.ofEntries(
            Map.entry("index rm", EDIT),
            Map.entry("rm", EDIT),
            Map.entry("index deprecatetruncate", EDIT),
            Map.entry("deprecatetruncate", EDIT),
            Map.entry("index prune", SELECT),
            Map.entry("prune", SELECT),
            Map.entry("index prune-stranded", "find stranded releases with 'registry validate'"),
            Map.entry("prune-stranded", "find stranded releases with 'registry validate'"),
            Map.entry(
                    "index export",
                    "write a catalog's files with 'registry migrate', or its bundles' with 'registry render'"),
            Map.entry("alpha bundle", "check a bundle with 'registry validate', and make one with operator-sdk"),
            Map.entry("completion", "see 'registry --help' for the commands"));

    private OpmArguments() {}

    /** The words of the command, and then everything else in its order. */
    static String[] arrange(CommandLine root, List<String> words) {
        List<String> command = new ArrayList<>();
        List<String> flags = new ArrayList<>();
        CommandLine current = root;
        int at = 0;
        for (; at < words.size() && !current.getSubcommands().isEmpty(); at++) {
            String word = words.get(at);
            String absent = ABSENT.get(String.join(" ", command) + (command.isEmpty() ? "" : " ") + word);
            if (absent != null) {
                throw new CommandLine.ParameterException(
                        root,
                        "olm4j does not have opm's '" + String.join(" ", words.subList(0, at + 1)) + "'; " + absent);
            }
            if (current.getSubcommands().containsKey(word)) {
                command.add(word);
                current = current.getSubcommands().get(word);
            } else if (word.startsWith("-") || (at > 0 && words.get(at - 1).matches("-[^=]*"))) {
                // Scripts say "opm registry add" and "opm registry serve".
                if (!word.equals("registry")) {
                    flags.add(word);
                }
            } else if (!word.equals("registry") || !command.isEmpty()) {
                break;
            }
        }
        return Stream.of(command, flags, words.subList(at, words.size()))
                .flatMap(List::stream)
                .toArray(String[]::new);
    }

    /** opm takes the flags for image registries with every command, whether or not that needs them. */
    static void acceptRegistryFlags(CommandLine command) {
        if (command.getSubcommands().isEmpty() && command.getCommandSpec().findOption("--use-http") == null) {
            for (String name : List.of("--use-http", "--skip-tls", "--skip-tls-verify")) {
                command.getCommandSpec()
                        .addOption(CommandLine.Model.OptionSpec.builder(name)
                                .type(boolean.class)
                                .hidden(true)
                                .build());
            }
        }
        command.getSubcommands().values().forEach(OpmArguments::acceptRegistryFlags);
    }
}
