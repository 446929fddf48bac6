package io.olm4j.registry.cli;

import io.olm4j.commandline.RegistryOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code add}, which scripts also call as {@code opm registry add}. */
@Command(name = "add", description = "Add bundles to a catalog.")
public final class AddCommand implements Callable<Integer> {
    @Option(
            names = {"-d", "--database"},
            paramLabel = "FILE|DIR",
            description = "The catalog's folder, or a file that is created if need be (default: ${DEFAULT-VALUE}).")
    Path file = Path.of("bundles.db");

    @Option(
            names = {"-b", "--bundle-images"},
            paramLabel = "REF",
            split = ",",
            required = true,
            description = "Bundle images or bundle folders.")
    List<String> bundles = new ArrayList<>();

    @Mixin
    AdditionOptions addition = new AdditionOptions();

    @Mixin
    EditOptions editing = new EditOptions();

    @Mixin
    RegistryOptions registries = new RegistryOptions();

    // Scripts pass this to opm. Images are always pulled directly.

    @Option(
            names = {"-c", "--container-tool"},
            hidden = true)
    String ignoredTool = "";

    @Override
    public Integer call() throws IOException, InterruptedException {

        return editing.apply(file, addition.adding(bundles, registries));
    }
}
