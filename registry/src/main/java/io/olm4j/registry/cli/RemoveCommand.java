package io.olm4j.registry.cli;

import io.olm4j.registry.edit.ReleaseRemoval;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code remove}. */
@Command(name = "remove", description = "Take releases out of a catalog, and join the upgrade graph around them.")
public final class RemoveCommand implements Callable<Integer> {
    @Mixin
    NamedReleases releases = new NamedReleases();

    @Option(
            names = "--default-channel",
            paramLabel = "NAME",
            description = "Takes over if the default channel is left empty.")
    String defaultChannel = "";

    @Mixin
    EditOptions editing = new EditOptions();

    @Override
    public Integer call() throws IOException {
        return editing.apply(
                releases.catalog,
                (edit, warnings) -> new ReleaseRemoval(edit, warnings).remove(releases.bundles, defaultChannel));
    }
}
