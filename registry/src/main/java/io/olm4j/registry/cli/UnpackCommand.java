package io.olm4j.registry.cli;

import io.olm4j.bundle.BundleFiles;
import io.olm4j.bundle.BundleLog;
import io.olm4j.commandline.StandardOutput;
import io.olm4j.document.Printable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code unpack}, which catalog-operator runs inside a bundle's image when it cannot pull the image itself. */
@Command(name = "unpack", description = "Print a bundle, encrypted, for catalog-operator to read from a pod's log.")
public final class UnpackCommand implements Callable<Integer> {
    @Parameters(paramLabel = "DIR", arity = "0..1", description = "The bundle's folder (default: ${DEFAULT-VALUE}).")
    Path folder = Path.of("/");

    @Option(names = "--recipient", paramLabel = "KEY", required = true, description = "The reader's X25519 public key.")
    String recipient = "";

    @Option(
            names = {"-t", "--termination-log"},
            paramLabel = "FILE",
            description = "Receives the error, if it exists (default: ${DEFAULT-VALUE}).")
    Path terminationLog = Path.of("/dev/termination-log");

    @Override
    public Integer call() throws IOException {
        try {
            BundleLog.write(BundleFiles.ofFolder(folder), recipient, new StandardOutput());
            return 0;
        } catch (IOException e) {
            if (Files.isWritable(terminationLog)) {
                Files.writeString(terminationLog, Printable.line(String.valueOf(e.getMessage())));
            }
            throw e;
        }
    }
}
