package io.olm4j.registry.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The commands that opm has under {@code generate}. */
@Command(
        name = "generate",
        description = "Write a Dockerfile for a catalog.",
        subcommands = GenerateCommands.Dockerfile.class)
public final class GenerateCommands {
    /** {@code generate dockerfile}. */
    @Command(name = "dockerfile", description = "Write DIR.Dockerfile beside a catalog's folder, unless that exists.")
    static final class Dockerfile implements Callable<Integer> {
        @Parameters(paramLabel = "DIR", description = "The catalog's folder.")
        Path folder = Path.of("");

        @Option(
                names = {"-i", "--base-image"},
                paramLabel = "IMAGE",
                description = "What serves the catalog, or scratch (default: ${DEFAULT-VALUE}).")
        String base = CatalogDockerfile.OPM_IMAGE;

        @Option(
                names = {"-b", "--builder-image"},
                paramLabel = "IMAGE",
                description = "What indexes it (default: ${DEFAULT-VALUE}).")
        String builder = CatalogDockerfile.OPM_IMAGE;

        @Option(names = "--binary-image", paramLabel = "IMAGE", description = "Both of these.")
        String both = "";

        @Option(
                names = {"-l", "--extra-labels"},
                paramLabel = "KEY=VALUE",
                split = ",",
                description = "Further labels of the image.")
        Map<String, String> labels = new LinkedHashMap<>();

        @Override
        public Integer call() throws IOException {
            Path catalog = folder.toAbsolutePath().normalize();
            if (!Files.isDirectory(catalog) || catalog.getFileName() == null) {
                throw new IOException(folder + ": not a catalog's folder");
            }
            Path file = catalog.resolveSibling(catalog.getFileName() + ".Dockerfile");
            if (Files.exists(file)) {
                throw new IOException(file + ": exists already");
            }
            Files.writeString(
                    file,
                    new CatalogDockerfile(
                                    both.isEmpty() ? builder : both,
                                    both.isEmpty() ? base : both,
                                    catalog.getFileName().toString(),
                                    labels)
                            .text(),
                    StandardOpenOption.CREATE_NEW);
            return 0;
        }
    }
}
