package io.olm4j.registry.cli;

import io.olm4j.registry.edit.ReleaseRemoval;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code remove}. */
@Command(name = "remove", description = "Take releases out of a catalog, and join the upgrade graph around them.")
public final class RemoveCommand implements Callable<Integer> {
    @Parameters(index = "0", paramLabel = "CATALOG", description = "The catalog's folder, or one of its files.")
    Path catalog = Path.of("");

    @Parameters(
            index = "1..*",
            arity = "1..*",
            paramLabel = "BUNDLE",
            description = "A bundle's name, such as tea.v1.1.0.")
    List<String> bundles = new ArrayList<>();

    @Option(
            names = "--default-channel",
            paramLabel = "NAME",
            description = "Takes over if the default channel is left empty.")
    String defaultChannel = "";

    @Mixin
    EditOptions editing = new EditOptions();

    @Override
    public Integer call() throws IOException {
        return editing.apply(
                catalog, (edit, warnings) -> new ReleaseRemoval(edit, warnings).remove(bundles, defaultChannel));
    }
}
