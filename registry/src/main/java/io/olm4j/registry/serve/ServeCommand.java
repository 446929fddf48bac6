package io.olm4j.registry.serve;

import io.olm4j.commandline.Failures;
import io.olm4j.commandline.RegistryOptions;
import io.olm4j.commandline.TemporaryFiles;
import io.olm4j.registry.cli.BundleCatalog;
import io.olm4j.registry.cli.CatalogDatabase;
import io.olm4j.registry.configmap.ConfigMapCatalog;
import io.olm4j.registry.fbc.CatalogFiles;
import io.olm4j.registry.index.CatalogIndex;
import io.olm4j.registry.index.CatalogInput;
import io.olm4j.registry.index.Indexer;
import io.olm4j.registry.index.LoadLog;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Takes the flags of both {@code opm serve} and {@code opm registry serve}. */
@Command(name = "serve", description = "Serve a catalog over gRPC.", sortOptions = false)
public final class ServeCommand implements Callable<Integer> {
    private static final Logger LOG = Logger.getLogger(ServeCommand.class);
    private static final int HIGHEST_PORT = 65535;

    @Spec
    CommandSpec spec;

    @Parameters(arity = "0..1", paramLabel = "DIR", description = "A file-based catalog.")
    @Nullable
    Path directory;

    @Option(
            names = {"-d", "--database"},
            paramLabel = "FILE",
            description = "Serve the file that 'add' has written.")
    @Nullable
    Path database;

    @Option(
            names = "--bundle",
            arity = "1..*",
            split = ",",
            paramLabel = "REF",
            description = "Serve these bundle images or folders, ordered by version.")
    List<String> bundles = new ArrayList<>();

    @Option(names = "--config-map", paramLabel = "DIR", description = "Serve a ConfigMap catalog that is mounted here.")
    @Nullable
    Path configMap;

    @Option(
            names = {"-p", "--port"},
            paramLabel = "PORT",
            description = "The port of gRPC, health and metrics (default: ${DEFAULT-VALUE}).")
    int port = 50051;

    @Option(names = "--address", paramLabel = "HOST", description = "The address to listen on (default: all).")
    String address = "0.0.0.0";

    @Option(
            names = "--strict",
            description = "Refuse the whole catalog if a package is invalid, instead of leaving it out.")
    boolean strict;

    @Option(
            names = "--cache-dir",
            paramLabel = "DIR",
            description = "Keep the index here, and reuse it while the catalog is unchanged.")
    @Nullable
    Path cacheDirectory;

    @Option(names = "--cache-only", description = "Build the index and exit.")
    boolean cacheOnly;

    @Option(
            names = {"-t", "--termination-log"},
            paramLabel = "FILE",
            description = "Write a fatal error here too (default: ${DEFAULT-VALUE}).")
    Path terminationLog = Path.of("/dev/termination-log");

    @Option(names = "--debug", description = "Log the framework's start and stop too.")
    boolean debug;

    @Option(
            names = {"--cache-enforce-integrity", "--pprof-capture-profiles", "--skip-migrate"},
            description =
                    "Accepted for scripts written for opm; no effect. An index is always checked, and rebuilt if need be.")
    boolean ignoredSwitch;

    @Option(names = "--pprof-addr", paramLabel = "ADDRESS", description = "Accepted likewise; no effect.")
    String ignoredAddress = "";

    @Mixin
    RegistryOptions registries;

    @Override
    public Integer call() throws Exception {
        if (port < 0 || port > HIGHEST_PORT) {
            throw new ParameterException(spec.commandLine(), "the port must be between 0 and " + HIGHEST_PORT);
        }
        try {
            Callable<CatalogInput> input = input();
            if (cacheOnly) {
                PrintWriter out = spec.commandLine().getOut();
                CatalogIndex index = indexer(
                                new LoadLog(out::println, spec.commandLine().getErr()::println))
                        .prebuild(input.call());
                out.println("Indexed " + index.packageNames().size() + " packages with " + index.bundleCount()
                        + " bundles");
            } else {
                Indexer indexer = indexer(new LoadLog(LOG::info, LOG::warn));
                CatalogServer.serve(address, port, debug, () -> indexer.open(input.call()));
            }
            return 0;
        } catch (IOException | OutOfMemoryError e) {
            throw terminated(Failures.describe(e), e);
        }
    }

    /** Local files are found before the port opens. Images are pulled after. */
    private Callable<CatalogInput> input() throws IOException {
        List<Path> paths = Stream.of(directory, database, configMap)
                .filter(Objects::nonNull)
                .toList();
        if (paths.size() != (bundles.isEmpty() ? 1 : 0)) {
            throw new ParameterException(
                    spec.commandLine(), "name one catalog: DIR, --bundle, --database or --config-map");
        }
        if (paths.isEmpty()) {
            return () -> CatalogInput.fileBased(BundleCatalog.of(bundles, registries));
        }
        Path path = paths.getFirst();
        CatalogDatabase.requireFileBased(path);
        CatalogInput local =
                configMap != null ? ConfigMapCatalog.mountedAt(path) : CatalogInput.fileBased(CatalogFiles.of(path));
        return () -> local;
    }

    private Indexer indexer(LoadLog log) {
        return new Indexer(cacheDirectory, TemporaryFiles.root(), strict, log, Clock.systemUTC());
    }

    /** Kubernetes makes the default file. Elsewhere it is absent, and /dev is no place to create one. */
    private IOException terminated(String message, Throwable cause) {
        IOException failure = new IOException(message, cause);
        try {
            if (Files.exists(terminationLog) || !terminationLog.startsWith("/dev")) {
                Files.writeString(terminationLog, message + "\n");
            }
        } catch (IOException unwritable) {
            failure.addSuppressed(unwritable);
        }
        return failure;
    }
}
