package io.olm4j.registry.cli;

import io.olm4j.registry.edit.ReleaseDeprecation;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code deprecate}. */
@Command(name = "deprecate", description = "Give releases a notice that their users see, and leave them in the graph.")
public final class DeprecateCommand implements Callable<Integer> {
    @Parameters(index = "0", paramLabel = "CATALOG", description = "The catalog's folder, or one of its files.")
    Path catalog = Path.of("");

    @Parameters(
            index = "1..*",
            arity = "1..*",
            paramLabel = "BUNDLE",
            description = "A bundle's name, such as tea.v1.1.0.")
    List<String> bundles = new ArrayList<>();

    @Option(
            names = {"-m", "--message"},
            paramLabel = "TEXT",
            required = true,
            description = "What its users should know, or do.")
    String message = "";

    @Mixin
    EditOptions editing = new EditOptions();

    @Override
    public Integer call() throws IOException {
        return editing.apply(catalog, (edit, _) -> {
            for (String bundle : bundles) {
                new ReleaseDeprecation(edit).deprecate(bundle, message);
            }
        });
    }
}
