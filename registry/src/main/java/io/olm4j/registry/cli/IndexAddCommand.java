package io.olm4j.registry.cli;

import io.olm4j.commandline.ProgressLine;
import io.olm4j.commandline.RegistryOptions;
import io.olm4j.commandline.TemporaryFiles;
import io.olm4j.registry.render.CatalogWriter;
import io.olm4j.registry.render.OutputFormat;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.apache.commons.io.file.PathUtils;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code index add}. As with opm, a container tool builds the image, so that the same tool can push it. */
@Command(name = "add", description = "Build a file-based catalog's image of bundles, with Podman or Docker.")
final class IndexAddCommand implements Callable<Integer> {
    private static final String FOLDER = "index";

    @Option(
            names = {"-b", "--bundles"},
            paramLabel = "REF",
            split = ",",
            required = true,
            description = "Bundle images or bundle folders.")
    List<String> bundles = new ArrayList<>();

    @Option(
            names = {"-t", "--tag"},
            paramLabel = "IMAGE",
            description = "The image's name (default: ${DEFAULT-VALUE}).")
    String tag = "operator-registry-index:latest";

    @Option(
            names = {"-f", "--from-index"},
            paramLabel = "REF",
            description = "A file-based catalog to begin with.")
    String from = "";

    @Mixin
    AdditionOptions addition = new AdditionOptions();

    @Option(
            names = {"-i", "--binary-image"},
            paramLabel = "IMAGE",
            description = "What serves the catalog (default: ${DEFAULT-VALUE}).")
    String server = CatalogDockerfile.OPM_IMAGE;

    @Option(
            names = {"-c", "--container-tool"},
            paramLabel = "PROGRAM",
            description = "What builds the image (default: ${DEFAULT-VALUE}).")
    String tool = "podman";

    @Option(
            names = {"-u", "--build-tool"},
            paramLabel = "PROGRAM",
            description = "The same, and it wins.")
    String buildTool = "";

    @Option(names = "--generate", description = "Only write the Dockerfile and " + FOLDER + "/catalog.json here.")
    boolean generate;

    @Option(
            names = {"-d", "--out-dockerfile"},
            paramLabel = "FILE",
            description = "For --generate (default: ${DEFAULT-VALUE}).")
    Path dockerfile = Path.of("index.Dockerfile");

    @Mixin
    RegistryOptions registries = new RegistryOptions();

    // Scripts pass this to opm. Images are always pulled directly.

    @Option(
            names = {"-p", "--pull-tool"},
            hidden = true)
    String ignoredTool = "";

    @Override
    public Integer call() throws IOException, InterruptedException {
        String instructions = new CatalogDockerfile(server, server, FOLDER, Map.of()).text();
        if (generate && Files.exists(Path.of(FOLDER)) && !Files.exists(dockerfile)) {
            throw new IOException(FOLDER + ": exists already, and is not from an earlier --generate");
        }
        Path work = TemporaryFiles.newFolder();
        try {
            Path catalog =
                    writeCatalog(Files.createDirectory(work.resolve(FOLDER)).resolve("catalog.json"));
            if (generate) {
                Files.copy(
                        catalog,
                        Files.createDirectories(Path.of(FOLDER)).resolve(catalog.getFileName()),
                        StandardCopyOption.REPLACE_EXISTING);
                Files.writeString(dockerfile, instructions);
            } else {
                build(Files.writeString(work.resolve("Dockerfile"), instructions), work, catalog);
            }
            return 0;
        } finally {
            PathUtils.deleteDirectory(work);
        }
    }

    private Path writeCatalog(Path file) throws IOException, InterruptedException {
        if (!from.isEmpty()) {
            try (CatalogWriter writer = new CatalogWriter(OutputFormat.JSON);
                    CatalogReferences sources = new CatalogReferences(registries);
                    ProgressLine progress = new ProgressLine();
                    OutputStream out = Files.newOutputStream(file)) {
                new MigrationOption().render(sources.openCatalog(from), writer, progress);
                writer.writeTo(out);
            }
        }

        new EditOptions().apply(file, addition.adding(bundles, registries));
        return file;
    }

    /** The server in the image is not root, whatever the builder's umask. */
    private void build(Path instructions, Path context, Path catalog) throws IOException, InterruptedException {
        Files.setPosixFilePermissions(context.resolve(FOLDER), PosixFilePermissions.fromString("rwxr-xr-x"));
        Files.setPosixFilePermissions(catalog, PosixFilePermissions.fromString("rw-r--r--"));
        String program = buildTool.isEmpty() ? tool : buildTool;
        int exitCode = new ProcessBuilder(
                        program, "build", "-f", instructions.toString(), "-t", tag, context.toString())
                .inheritIO()
                .start()
                .waitFor();
        if (exitCode != 0) {
            throw new IOException(program + " build has failed with the exit code " + exitCode);
        }
    }
}
