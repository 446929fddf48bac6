package io.olm4j.registry.cli;

import io.olm4j.bundle.BundleFiles;
import io.olm4j.bundle.Finding;
import io.olm4j.commandline.ProgressLine;
import io.olm4j.document.Printable;
import io.olm4j.registry.fbc.Catalog;
import io.olm4j.registry.fbc.CatalogFiles;
import io.olm4j.registry.fbc.CatalogLoader;
import io.olm4j.registry.fbc.Fault;
import io.olm4j.registry.fbc.ManifestStore;
import io.olm4j.registry.render.BundleRules;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code validate}. The findings go to standard error, and warnings alone do not make it fail. */
@Command(name = "validate", description = "List all that is wrong with a catalog or a bundle.")
public final class ValidateCommand implements Callable<Integer> {
    @Parameters(paramLabel = "DIR", description = "The folder of a catalog or a bundle, or one catalog file.")
    Path path = Path.of("");

    @Override
    public Integer call() throws IOException {
        List<String> faults;
        try (ProgressLine progress = new ProgressLine()) {
            faults = switch (Sources.open(path)) {
                case Sources.OfBundle bundle -> faultsOf(bundle.files(), progress);
                case Sources.OfCatalog catalog -> faultsOf(catalog.files(), progress);
            };
        }
        faults.forEach(fault -> System.err.println("error: " + Printable.line(fault)));
        return faults.isEmpty() ? 0 : 1;
    }

    private List<String> faultsOf(BundleFiles bundle, ProgressLine progress) throws IOException {
        List<String> faults = new ArrayList<>();
        for (Finding finding : BundleRules.check(bundle)) {
            String message = path + "/" + finding.message();
            if (finding.effect() == Finding.Effect.WARNING) {
                progress.warn(message);
            } else {
                faults.add(message);
            }
        }
        return faults;
    }

    private List<String> faultsOf(CatalogFiles files, ProgressLine progress) throws IOException {
        Catalog catalog = CatalogLoader.load(
                files,
                ManifestStore.NONE,
                (done, total) -> progress.show(100 * done / Math.max(total, 1) + "% of " + path));
        if (catalog.packages().isEmpty() && catalog.faults().isEmpty()) {
            progress.warn(path + ": the catalog has no packages");
        }
        return catalog.faults().stream().map(Fault::toString).toList();
    }
}
