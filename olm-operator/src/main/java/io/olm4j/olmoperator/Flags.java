package io.olm4j.olmoperator;

import io.olm4j.commandline.ProgramVersion;
import io.olm4j.controller.OperatorFlags;
import io.olm4j.naming.Durations;
import io.olm4j.olmoperator.doctor.DoctorCommand;
import io.olm4j.olmoperator.installation.HookCommand;
import io.quarkus.runtime.Quarkus;
import java.time.Duration;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The command line of the controller. */
@Command(
        name = "olm-operator",
        description = "Turns ClusterServiceVersions into running operators.",
        mixinStandardHelpOptions = true,
        versionProvider = ProgramVersion.class,
        subcommands = {DoctorCommand.class, HookCommand.class},
        sortOptions = false)
final class Flags implements Runnable {
    @Spec
    CommandSpec command;

    @Option(names = "--namespace", paramLabel = "NAME", description = "The namespace of olm4j itself. Default: olm.")
    String namespace = "olm";

    @Option(names = "--interval", paramLabel = "DURATION", description = "Time between full checks. Default: 5m.")
    String interval = "5m";

    @Option(
            names = "--watchedNamespaces",
            paramLabel = "A,B",
            description = "Install operators only here. Default: everywhere.")
    String watched = "";

    @Option(
            names = "--protectedCopiedCSVNamespaces",
            paramLabel = "A,B",
            description = "These keep their copied ClusterServiceVersions when copying is off.")
    String protectedNamespaces = "";

    @Option(
            names = "--install-timeout",
            paramLabel = "DURATION",
            description = "How long an operator may be Installing before it is Failed. Default: 5m.")
    String installTimeout = "5m";

    @Option(
            names = {"--writePackageServerStatusName", "--feature-gates", "-v"},
            hidden = true,
            description = "Accepted for the sake of existing manifests; no effect.")
    String ignored = "";

    @Mixin
    OperatorFlags shared = new OperatorFlags();

    @Override
    public void run() {
        properties().forEach(System::setProperty);
        Quarkus.run();
    }

    Map<String, String> properties() {
        Map<String, String> properties = shared.properties();
        if (namespace.isBlank()) {
            throw new ParameterException(command.commandLine(), "--namespace must not be empty");
        }
        properties.put("olm4j.namespace", namespace);
        properties.put("olm4j.interval", positive("--interval", interval));
        properties.put("olm4j.install-timeout", positive("--install-timeout", installTimeout));
        properties.put("olm4j.watched-namespaces", watched);
        properties.put("olm4j.protected-copied-csv-namespaces", protectedNamespaces);
        return properties;
    }

    private String positive(String flag, String text) {
        try {
            Duration duration = Durations.parse(text);
            if (!duration.isPositive()) {
                throw new ParameterException(command.commandLine(), flag + " must be more than 0");
            }
            return duration.toString();
        } catch (IllegalArgumentException e) {
            throw new ParameterException(command.commandLine(), flag + ": " + e.getMessage(), e);
        }
    }
}
