package io.olm4j.cli.doctor;

import io.olm4j.cli.catalog.BundleLoader;
import io.olm4j.cli.invocation.CommandException;
import io.olm4j.cli.invocation.ExitCode;
import io.olm4j.cli.invocation.Invocation;
import io.olm4j.commandline.RegistryOptions;
import io.olm4j.doctor.Doctor;
import io.olm4j.doctor.DoctorReport;
import io.olm4j.doctor.LiveRecords;
import io.olm4j.version.Version;
import java.io.IOException;
import java.time.Instant;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code doctor}. */
@Command(
        name = "doctor",
        description = "Say what is wrong with OLM and its operators, root causes first. It only reads.")
public final class DoctorCommand implements Callable<Integer> {
    @Option(
            names = "--kube-version",
            paramLabel = "VERSION",
            description = "In place of that, list the operators that are not made for this Kubernetes, such as 1.36.")
    String kubeVersion = "";

    @Mixin
    RegistryOptions registries = new RegistryOptions();

    private final Invocation invocation;

    public DoctorCommand(Invocation invocation) {
        this.invocation = invocation;
    }

    @Override
    public Integer call() throws IOException {
        invocation.terminal().progress("Examining the cluster");
        DoctorReport report = kubeVersion.isEmpty()
                ? Doctor.examine(new LiveRecords(invocation.cluster().runtime()), Instant.now())
                : forKubeVersion();
        invocation.print(report.json(), () -> report.text().lines().forEach(invocation.terminal()::line));
        return report.findings().isEmpty() ? ExitCode.DONE : ExitCode.ATTENTION;
    }

    private DoctorReport forKubeVersion() throws IOException {
        Version target = Version.parseLenient(kubeVersion)
                .filter(version -> version.major() == 1 && kubeVersion.contains("."))
                .orElseThrow(() -> CommandException.failed(
                        "--kube-version " + kubeVersion + " is not a version of Kubernetes, such as 1.36"));
        try (BundleLoader loader = new BundleLoader(invocation.cluster(), registries)) {
            return DoctorReport.of(
                    new KubeVersionCheck(invocation.cluster(), KubeVersionFit.of(target), loader, invocation.terminal())
                            .findings(invocation.namedNamespace().orElse("")));
        }
    }
}
