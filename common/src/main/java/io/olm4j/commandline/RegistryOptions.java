package io.olm4j.commandline;

import io.olm4j.image.Credentials;
import io.olm4j.image.LocalLogins;
import io.olm4j.image.RegistryAccess;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every command that talks to an image registry. */
public final class RegistryOptions {
    @Option(
            names = {"--use-http", "--skip-tls"},
            description = "Speak plain HTTP to image registries.")
    boolean useHttp;

    @Option(
            names = "--insecure-registries",
            paramLabel = "HOST",
            split = ",",
            description = "Speak plain HTTP to these registries only.")
    List<String> insecure = new ArrayList<>();

    @Option(
            names = "--skip-tls-verify",
            description = "Accept any certificate from image registries, and plain HTTP from those that have none.")
    boolean skipTlsVerify;

    @Option(names = "--ca-file", paramLabel = "PEM", description = "Also trust the authorities in this file.")
    @Nullable
    Path caFile;

    public RegistryAccess access() {
        return RegistryAccess.secure()
                .withPlainHttp(host -> useHttp || insecure.contains(host))
                .withSkipTlsVerify(skipTlsVerify)
                .withAuthorities(caFile);
    }

    public Credentials credentials() {
        return new LocalLogins(System.getenv());
    }
}
