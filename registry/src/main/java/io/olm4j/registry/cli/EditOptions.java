package io.olm4j.registry.cli;

import io.olm4j.commandline.ProgressLine;
import io.olm4j.commandline.StandardOutput;
import io.olm4j.registry.edit.CatalogEdit;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import picocli.CommandLine.Option;

/** What the commands that edit a catalog share. */
final class EditOptions {
    @Option(names = "--dry-run", description = "Print the change as a unified diff, and write nothing.")
    boolean dryRun;

    /** The change itself, with a way to warn. */
    @FunctionalInterface
    interface Change {
        void make(CatalogEdit edit, Consumer<String> warnings) throws IOException;
    }

    int apply(Path catalog, Change change) throws IOException {
        CatalogDatabase.requireFileBased(catalog);
        try (ProgressLine progress = new ProgressLine();
                CatalogEdit edit = CatalogEdit.open(catalog, dryRun, progress::warn)) {
            change.make(edit, progress::warn);
            if (dryRun) {
                // The lines stay whole, so that the diff can be applied.
                StandardOutput.print(edit.preview().stream()
                        .map(line -> line.replaceAll("[\\p{Cc}&&[^\\t]]", "?") + "\n")
                        .collect(Collectors.joining()));
            } else {
                edit.commit();
            }
        }
        return 0;
    }
}
