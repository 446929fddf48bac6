package io.olm4j.registry.cli;

import io.olm4j.commandline.RegistryOptions;
import io.olm4j.registry.edit.BundleAddition;
import io.olm4j.registry.render.RenderedBundle;
import io.olm4j.registry.render.UpgradeMode;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Option;

/** What the commands that add bundles share. */
final class AdditionOptions {

    @Option(
            names = "--mode",
            paramLabel = "MODE",
            description = "How bundles are ordered: ${COMPLETION-CANDIDATES} (default: ${DEFAULT-VALUE}).")
    UpgradeMode mode = UpgradeMode.REPLACES;

    @Option(names = "--overwrite-latest", description = "Replace a bundle of the same name.")
    boolean overwrite;

    // Scripts pass these to opm. An invalid catalog is never written, whatever they say.
    @Option(
            names = {"--debug", "--permissive", "--enable-alpha"},
            hidden = true)
    boolean[] ignoredSwitches = {};

    /** Reads the bundles at once, so that no catalog is locked while they are pulled. */
    EditOptions.Change adding(List<String> bundles, RegistryOptions registries)
            throws IOException, InterruptedException {
        List<RenderedBundle> added = BundleCatalog.installable(bundles, registries);
        return (edit, warnings) -> new BundleAddition(edit, mode, overwrite, warnings).add(added);
    }
}
