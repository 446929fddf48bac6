package io.olm4j.registry.cli;

import io.olm4j.commandline.ProgressLine;
import io.olm4j.commandline.RegistryOptions;
import io.olm4j.registry.render.CatalogWriter;
import io.olm4j.registry.render.OutputFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.apache.commons.io.file.PathUtils;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code migrate}. */
@Command(name = "migrate", description = "Write a file-based catalog anew, with a folder for each package.")
public final class MigrateCommand implements Callable<Integer> {
    @Parameters(index = "0", paramLabel = "REF", description = "The folder or image of a catalog.")
    String reference = "";

    @Parameters(index = "1", paramLabel = "DIR", description = "A folder that is empty, or does not exist.")
    Path folder = Path.of("");

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FORMAT",
            description = "json (the default) or yaml.")
    OutputFormat format = OutputFormat.JSON;

    @Mixin
    MigrationOption migration = new MigrationOption();

    @Mixin
    RegistryOptions registries = new RegistryOptions();

    @Override
    public Integer call() throws IOException {
        if (Files.exists(folder) && !PathUtils.isEmptyDirectory(folder)) {
            throw new IOException(folder + ": must be empty");
        }
        try (CatalogWriter writer = new CatalogWriter(format);
                CatalogReferences sources = new CatalogReferences(registries);
                ProgressLine progress = new ProgressLine()) {
            migration.render(sources.openCatalog(reference), writer, progress);
            writer.writeTo(Files.createDirectories(folder));
        }
        return 0;
    }
}
