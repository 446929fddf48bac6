package io.olm4j.olmoperator.doctor;

import static java.util.Objects.requireNonNull;

import io.olm4j.olmoperator.config.Settings;
import io.quarkus.runtime.Quarkus;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The doctor's command line. */
@Command(
        name = "doctor",
        description = {
            "Says what is wrong with OLM in a cluster, root causes first. It only reads.",
            "Exits with 1 on a finding, and with 2 if it cannot examine the cluster."
        },
        sortOptions = false)
public final class DoctorCommand implements Runnable {

    @Option(
            names = {"-o", "--output"},
            paramLabel = "text|json",
            description = "The form of the report. Default: text.")
    String output = "text";

    @Option(names = "--kubeconfig", paramLabel = "FILE", description = "Default: as kubectl, else the pod's account.")
    String kubeconfig = "";

    @Option(names = "--context", paramLabel = "NAME", description = "Default: the kubeconfig's current context.")
    String context = "";

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help and exit.")
    boolean help;

    @Spec
    @Nullable
    CommandSpec spec;

    @Override
    public void run() {
        CommandLine line = requireNonNull(spec).commandLine();
        if (!Set.of("text", "json").contains(output)) {
            throw new ParameterException(line, "--output must be text or json");
        }
        if (!line.getParent().getParseResult().matchedArgs().isEmpty()) {
            throw new ParameterException(line, "its flags go after the word doctor");
        }
        if (!kubeconfig.isEmpty()) {
            if (!Files.isReadable(Path.of(kubeconfig))) {
                throw new ParameterException(line, "--kubeconfig: cannot read " + kubeconfig);
            }
            System.setProperty("kubeconfig", kubeconfig);
        }
        Settings.CLIENT_ONLY.forEach(System::setProperty);
        Quarkus.run(DoctorRun.class, output, context);
    }
}
