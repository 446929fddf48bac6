package io.olm4j.controller;

import io.olm4j.certificate.CertificateIssuer;
import io.olm4j.certificate.ServingCredential;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/**
 * The flags that both operators take, as a picocli mixin. A command adds its own properties to {@link #properties()},
 * sets them all as system properties, and then starts Quarkus.
 */
public final class OperatorFlags {
    @Spec(Spec.Target.MIXEE)
    CommandSpec command;

    @Option(
            names = "--tls-cert",
            paramLabel = "FILE",
            description = "The certificate of port 8443. Default: a self-signed one.")
    String certificate = "";

    @Option(names = "--tls-key", paramLabel = "FILE", description = "The private key of --tls-cert.")
    String key = "";

    @Option(
            names = "--metrics-secure",
            arity = "0..1",
            fallbackValue = "true",
            description = "Serve metrics only on port 8443, over HTTPS, to authorised tokens. Default: true.")
    boolean secureMetrics = true;

    @Option(names = "--kubeconfig", paramLabel = "FILE", description = "Default: $KUBECONFIG, else the pod's account.")
    String kubeconfig = "";

    @Option(
            names = "--leader-elect",
            arity = "0..1",
            fallbackValue = "true",
            description = "Hold a lease, so that only one replica works at a time. Default: true.")
    boolean leaderElect = true;

    @Option(names = "--debug", arity = "0..1", fallbackValue = "true", description = "Log each decision.")
    boolean debug;

    @Option(
            names = {"--client-ca", "--writeStatusName", "--profiling"},
            arity = "0..1",
            hidden = true,
            description = "Accepted for the sake of existing manifests; no effect.")
    @Nullable
    String ignored;

    /** Parses the arguments and runs the command, reporting a wrong flag in one line. Returns the exit code. */
    public static int execute(Object command, String... arguments) {
        return new CommandLine(command)
                .setOverwrittenOptionsAllowed(true)
                .setParameterExceptionHandler((problem, _) -> {
                    CommandLine line = problem.getCommandLine();
                    line.getErr().println(line.getCommandName() + ": " + problem.getMessage() + " (see --help)");
                    return CommandLine.ExitCode.USAGE;
                })
                .execute(arguments);
    }

    /** The configuration that these flags stand for, in a map that the caller may add to. */
    public Map<String, String> properties() {
        Map<String, String> properties = new LinkedHashMap<>();
        properties.put("olm4j.leader-elect", Boolean.toString(leaderElect));
        if (debug) {
            properties.put("quarkus.log.category.\"io.olm4j\".level", "DEBUG");
        }
        if (!kubeconfig.isEmpty()) {
            properties.put("kubeconfig", readable("--kubeconfig", kubeconfig));
        }
        if (certificate.isEmpty() != key.isEmpty()) {
            throw new ParameterException(command.commandLine(), "--tls-cert and --tls-key go together");
        }
        if (secureMetrics || !certificate.isEmpty()) {
            // One file may hold both.
            String own = certificate.isEmpty() ? selfSigned().toString() : "";
            properties.put(
                    "quarkus.tls.metrics.key-store.pem.0.cert",
                    own.isEmpty() ? readable("--tls-cert", certificate) : own);
            properties.put("quarkus.tls.metrics.key-store.pem.0.key", own.isEmpty() ? readable("--tls-key", key) : own);

            properties.put("quarkus.http.tls-configuration-name", "metrics");
            properties.put("quarkus.http.insecure-requests", "enabled");
        }
        if (!certificate.isEmpty()) {
            properties.put("quarkus.tls.metrics.reload-period", "1m");
        }
        properties.put("olm4j.metrics-secure", Boolean.toString(secureMetrics));
        return properties;
    }

    private Path selfSigned() {
        ServingCredential credential = CertificateIssuer.issue(List.of("localhost"), Instant.now());
        try {
            Path file = Files.createTempFile("olm4j-metrics", ".pem");
            file.toFile().deleteOnExit();
            return Files.writeString(file, credential.key() + credential.certificate());
        } catch (IOException e) {
            throw new ParameterException(
                    command.commandLine(),
                    "cannot keep a certificate in the temporary folder; give --tls-cert, or mend this: " + e,
                    e);
        }
    }

    private String readable(String flag, String file) {
        if (!Files.isReadable(Path.of(file))) {
            throw new ParameterException(command.commandLine(), flag + ": cannot read " + file);
        }
        return file;
    }
}
