package io.olm4j.packageserver;

import io.olm4j.commandline.ProgramVersion;
import io.olm4j.naming.Durations;
import io.olm4j.packageserver.tls.CipherSuites;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The command line. */
@Command(
        name = "packageserver",
        description = "Serves the packages of the cluster's catalogs as PackageManifests.",
        mixinStandardHelpOptions = true,
        versionProvider = ProgramVersion.class,
        showDefaultValues = true,
        sortOptions = false)
final class Flags {
    @Option(names = "--secure-port", paramLabel = "PORT", description = "The HTTPS port.")
    int securePort = 443;

    @Option(names = "--bind-address", paramLabel = "IP", description = "The address to listen on.")
    String bindAddress = "0.0.0.0";

    @Option(names = "--global-namespace", paramLabel = "NAME", description = "Whose catalogs every namespace sees.")
    @Nullable
    String globalNamespace;

    @Option(
            names = "--interval",
            paramLabel = "DURATION",
            description = "How often catalogs are checked, unless the OLMConfig says otherwise.")
    String interval = "12h";

    @Option(
            names = "--cert-dir",
            paramLabel = "DIR",
            description = "Holds apiserver.crt and apiserver.key. Without them, the certificate is self-signed.")
    Path certDir = Path.of("apiserver.local.config/certificates");

    @Option(names = "--tls-cert-file", paramLabel = "FILE", description = "The certificate, in place of --cert-dir.")
    @Nullable
    Path tlsCertFile;

    @Option(names = "--tls-private-key-file", paramLabel = "FILE", description = "The key of --tls-cert-file.")
    @Nullable
    Path tlsPrivateKeyFile;

    @Option(names = "--tls-min-version", paramLabel = "VERSION", description = "VersionTLS12 or VersionTLS13.")
    String tlsMinVersion = "VersionTLS12";

    @Option(
            names = "--tls-cipher-suites",
            paramLabel = "SUITE",
            split = ",",
            description = "The suites allowed under TLS 1.2, by their IANA names.")
    List<String> tlsCipherSuites = new ArrayList<>();

    @Option(names = "--kubeconfig", paramLabel = "FILE", description = "The cluster, if not the one this runs in.")
    @Nullable
    Path kubeconfig;

    @Option(names = "--authentication-kubeconfig", paramLabel = "FILE", description = "The cluster that knows users.")
    @Nullable
    Path authenticationKubeconfig;

    @Option(names = "--authorization-kubeconfig", paramLabel = "FILE", description = "The cluster that grants access.")
    @Nullable
    Path authorizationKubeconfig;

    @Option(
            names = "--debug",
            arity = "0..1",
            fallbackValue = "true",
            description = "Logs each request and connection.")
    boolean debug;

    @Option(
            names = {"-v", "--v"},
            paramLabel = "LEVEL",
            description = "5 or more is the same as --debug.")
    int verbosity;

    /**
     * The system properties that configure the application as the flags ask.
     *
     * @throws IllegalArgumentException naming the flag, if a value is unusable
     */
    Map<String, String> properties() {
        require(securePort > 0 && securePort <= 65535, "--secure-port must be between 1 and 65535");
        require(
                (tlsCertFile == null) == (tlsPrivateKeyFile == null),
                "--tls-cert-file and --tls-private-key-file must be given together");
        Duration period = period();
        require(period.isPositive(), "--interval must be positive");

        Map<String, String> properties = new HashMap<>();
        properties.put("quarkus.http.ssl-port", Integer.toString(securePort));
        properties.put("quarkus.http.host", bindAddress);
        properties.put("packageserver.interval", period.toString());
        properties.put("packageserver.tls-protocols", protocols());
        properties.put("packageserver.tls-cipher-suites", String.join(",", CipherSuites.offered(tlsCipherSuites)));
        properties.put(
                "packageserver.tls-cert-file", certDir.resolve("apiserver.crt").toString());
        properties.put(
                "packageserver.tls-private-key-file",
                certDir.resolve("apiserver.key").toString());
        putFile(properties, "packageserver.tls-cert-file", "--tls-cert-file", tlsCertFile);
        putFile(properties, "packageserver.tls-private-key-file", "--tls-private-key-file", tlsPrivateKeyFile);
        putFile(properties, "kubeconfig", "--kubeconfig", kubeconfig);
        putFile(
                properties,
                "packageserver.authentication-kubeconfig",
                "--authentication-kubeconfig",
                authenticationKubeconfig);
        putFile(
                properties,
                "packageserver.authorization-kubeconfig",
                "--authorization-kubeconfig",
                authorizationKubeconfig);
        if (globalNamespace != null) {
            properties.put("packageserver.global-namespace", globalNamespace);
        }
        if (debug || verbosity >= 5) {
            properties.put("quarkus.log.category.\"io.olm4j\".level", "DEBUG");
        }
        return properties;
    }

    private Duration period() {
        try {
            return Durations.parse(interval);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("--interval: " + e.getMessage(), e);
        }
    }

    /** The older versions are accepted as a minimum, but never offered. */
    private String protocols() {
        require(tlsMinVersion.matches("VersionTLS1[0-3]"), "--tls-min-version must be VersionTLS12 or VersionTLS13");
        return tlsMinVersion.equals("VersionTLS13") ? "TLSv1.3" : "TLSv1.2,TLSv1.3";
    }

    private static void putFile(Map<String, String> properties, String key, String flag, @Nullable Path file) {
        if (file != null && !file.toString().isEmpty()) {
            require(Files.isRegularFile(file) && Files.isReadable(file), flag + ": cannot read the file " + file);
            properties.put(key, file.toString());
        }
    }

    private static void require(boolean holds, String complaint) {
        if (!holds) {
            throw new IllegalArgumentException(complaint);
        }
    }
}
