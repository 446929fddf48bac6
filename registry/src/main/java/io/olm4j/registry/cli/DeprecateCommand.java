package io.olm4j.registry.cli;

import io.olm4j.registry.edit.ReleaseDeprecation;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code deprecate}. */
@Command(name = "deprecate", description = "Give releases a notice that their users see, and leave them in the graph.")
public final class DeprecateCommand implements Callable<Integer> {
    @Mixin
    NamedReleases releases = new NamedReleases();

    @Option(
            names = {"-m", "--message"},
            paramLabel = "TEXT",
            required = true,
            description = "What its users should know, or do.")
    String message = "";

    @Mixin
    EditOptions editing = new EditOptions();

    @Override
    public Integer call() throws IOException {
        return editing.apply(releases.catalog, (edit, _) -> {
            for (String bundle : releases.bundles) {
                new ReleaseDeprecation(edit).deprecate(bundle, message);
            }
        });
    }
}
