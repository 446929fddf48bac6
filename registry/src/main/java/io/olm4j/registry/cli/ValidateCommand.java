package io.olm4j.registry.cli;

import static io.olm4j.json.JsonTrees.object;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.bundle.Finding;
import io.olm4j.commandline.ProgressLine;
import io.olm4j.commandline.StandardOutput;
import io.olm4j.document.JsonOutput;
import io.olm4j.document.Printable;
import io.olm4j.registry.fbc.Catalog;
import io.olm4j.registry.fbc.CatalogFiles;
import io.olm4j.registry.fbc.CatalogLoader;
import io.olm4j.registry.fbc.ManifestStore;
import io.olm4j.registry.lint.CatalogWarnings;
import io.olm4j.registry.lint.Remark;
import io.olm4j.registry.render.BundleRules;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code validate}. As text, the findings go to standard error. */
@Command(name = "validate", description = "List all that is wrong with a catalog or a bundle.")
public final class ValidateCommand implements Callable<Integer> {
    /** How a finding about a bundle begins, if it has a place. */
    private static final Pattern PLACE = Pattern.compile("(?s)([^:]*)(?::(\\d{1,9}))?: (.*)");

    @Parameters(paramLabel = "DIR", description = "The folder of a catalog or a bundle, or one catalog file.")
    Path path = Path.of("");

    @Option(names = "--strict", description = "Fail on a warning too.")
    boolean strict;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FORMAT",
            description = "text (the default) or json.")
    ReportFormat format = ReportFormat.TEXT;

    private final List<Remark> errors = new ArrayList<>();
    private final List<Remark> warnings = new ArrayList<>();

    @Override
    public Integer call() throws IOException {
        switch (Sources.open(path)) {
            case Sources.OfBundle bundle -> BundleRules.check(bundle.files()).forEach(this::add);
            case Sources.OfCatalog catalog -> check(catalog.files());
        }
        if (format == ReportFormat.JSON) {
            StandardOutput.print(JsonOutput.of(object("errors", json(errors), "warnings", json(warnings))));
        } else {
            warnings.forEach(warning -> System.err.println("warning: " + Printable.line(warning.toString())));
            errors.forEach(error -> System.err.println("error: " + Printable.line(error.toString())));
        }
        return errors.isEmpty() && (warnings.isEmpty() || !strict) ? 0 : 1;
    }

    private void add(Finding finding) {
        Matcher place = PLACE.matcher(finding.message());
        (finding.effect() == Finding.Effect.WARNING ? warnings : errors)
                .add(
                        place.matches()
                                ? new Remark(
                                        path + "/" + place.group(1),
                                        Integer.parseInt(requireNonNullElse(place.group(2), "0")),
                                        place.group(3))
                                : new Remark(path.toString(), 0, finding.message()));
    }

    private void check(CatalogFiles files) throws IOException {
        try (ProgressLine progress = new ProgressLine()) {
            Catalog catalog = CatalogLoader.load(
                    files,
                    ManifestStore.NONE,
                    (done, total) -> progress.show(100 * done / Math.max(total, 1) + "% of " + path));
            catalog.faults().forEach(fault -> errors.add(new Remark(fault.location(), fault.message())));
            if (catalog.packages().isEmpty() && catalog.faults().isEmpty()) {
                warnings.add(new Remark(path.toString(), 0, "the catalog has no packages"));
            }
            progress.show("Looking for warnings in " + path);
            warnings.addAll(CatalogWarnings.of(files, catalog));
        }
    }

    private static List<ObjectNode> json(List<Remark> remarks) {
        return remarks.stream()
                .map(remark -> object(
                        "file",
                        remark.location().file(),
                        "line",
                        remark.location().line(),
                        "message",
                        remark.message()))
                .toList();
    }
}
