package io.olm4j.registry.cli;

import io.olm4j.commandline.RegistryOptions;
import io.olm4j.registry.fbc.CatalogFiles;
import io.olm4j.registry.render.CatalogBuilder;
import io.olm4j.registry.render.CatalogWriter;
import io.olm4j.registry.render.OutputFormat;
import io.olm4j.registry.render.UpgradeMode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code add}, which scripts also call as {@code opm registry add}. */
@Command(name = "add", description = "Add bundles to a catalog that is one file.")
public final class AddCommand implements Callable<Integer> {
    @Option(
            names = {"-d", "--database"},
            paramLabel = "FILE",
            description = "The catalog, which is created if need be (default: ${DEFAULT-VALUE}).")
    Path file = Path.of("bundles.db");

    @Option(
            names = {"-b", "--bundle-images"},
            paramLabel = "REF",
            split = ",",
            required = true,
            description = "Bundle images or bundle folders.")
    List<String> bundles = new ArrayList<>();

    @Option(
            names = "--mode",
            paramLabel = "MODE",
            description = "How bundles are ordered: ${COMPLETION-CANDIDATES} (default: ${DEFAULT-VALUE}).")
    UpgradeMode mode = UpgradeMode.REPLACES;

    @Option(names = "--overwrite-latest", description = "Replace a bundle of the same name that has another image.")
    boolean overwrite;

    @Mixin
    RegistryOptions registries = new RegistryOptions();

    // Scripts pass these to opm. Images are always pulled directly, and an invalid catalog is never written.
    @Option(
            names = {"--debug", "--permissive", "--enable-alpha"},
            hidden = true)
    boolean[] ignoredSwitches = {};

    @Option(
            names = {"-c", "--container-tool"},
            hidden = true)
    String ignoredTool = "";

    @Override
    public Integer call() throws IOException {
        CatalogDatabase.requireFileBased(file);
        if (Files.isDirectory(file)) {
            throw new IOException(file + ": a directory; name a file in it");
        }
        OutputFormat format = file.toString().matches("(?is).*\\.ya?ml") ? OutputFormat.YAML : OutputFormat.JSON;
        try (CatalogWriter writer = CatalogWriter.spilling(format)) {
            CatalogBuilder builder = BundleCatalog.start(writer, bundles, registries);
            if (Files.exists(file)) {
                DocumentAction.applyTo(CatalogFiles.of(file), document -> builder.keep(document, overwrite));
            }
            CatalogDatabase.replace(file, writer, builder.finish(mode));
        }
        return 0;
    }
}
