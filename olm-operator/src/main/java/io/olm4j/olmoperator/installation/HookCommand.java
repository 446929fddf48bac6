package io.olm4j.olmoperator.installation;

import io.olm4j.olmoperator.config.Settings;
import io.quarkus.runtime.Quarkus;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** What a Helm chart cannot do by itself. The chart runs it in Jobs. */
@Command(name = "hook", hidden = true, description = "Runs a step of the Helm chart.")
public final class HookCommand {
    @Command(name = "apply-crds", description = "Create or update the CRDs in a file.")
    void applyCrds(@Parameters(paramLabel = "FILE") String file) {
        run(HookRun.APPLY_CRDS, file);
    }

    @Command(
            name = "retire",
            description = "Stop olm4j in a namespace, and remove what would block the cluster without it.")
    void retire(@Parameters(paramLabel = "NAMESPACE") String namespace) {
        run(HookRun.RETIRE, namespace);
    }

    private static void run(String... arguments) {
        Settings.CLIENT_ONLY.forEach(System::setProperty);
        Quarkus.run(HookRun.class, arguments);
    }
}
