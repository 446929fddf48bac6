package io.olm4j.registry.cli;

import static io.olm4j.json.JsonTrees.object;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.bundle.BundleFinding;
import io.olm4j.commandline.ProgressLine;
import io.olm4j.commandline.StandardOutput;
import io.olm4j.document.JsonOutput;
import io.olm4j.document.Printable;
import io.olm4j.registry.fbc.CatalogFiles;
import io.olm4j.registry.fbc.CatalogLoader;
import io.olm4j.registry.fbc.LoadedCatalog;
import io.olm4j.registry.fbc.ManifestStore;
import io.olm4j.registry.lint.CatalogWarnings;
import io.olm4j.registry.lint.LintMessage;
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

    private final List<LintMessage> errors = new ArrayList<>();
    private final List<LintMessage> warnings = new ArrayList<>();

    @Override
    public Integer call() throws IOException {
        switch (CatalogReferences.open(path)) {
            case CatalogReferences.OfBundle bundle ->
                BundleRules.check(bundle.files()).forEach(this::add);
            case CatalogReferences.OfCatalog catalog -> check(catalog.files());
        }
        if (format == ReportFormat.JSON) {
            StandardOutput.print(JsonOutput.of(object("errors", json(errors), "warnings", json(warnings))));
        } else {
            warnings.forEach(warning -> System.err.println("warning: " + Printable.line(warning.toString())));
            errors.forEach(error -> System.err.println("error: " + Printable.line(error.toString())));
        }
        return errors.isEmpty() && (warnings.isEmpty() || !strict) ? 0 : 1;
    }

    private void add(BundleFinding finding) {
        Matcher place = PLACE.matcher(finding.message());
        (finding.effect() == BundleFinding.Effect.WARNING ? warnings : errors)
                .add(
                        place.matches()
                                ? new LintMessage(
                                        path + "/" + place.group(1),
                                        Integer.parseInt(requireNonNullElse(place.group(2), "0")),
                                        place.group(3))
                                : new LintMessage(path.toString(), 0, finding.message()));
    }

    private void check(CatalogFiles files) throws IOException {
        try (ProgressLine progress = new ProgressLine()) {
            LoadedCatalog catalog = CatalogLoader.load(
                    files,
                    ManifestStore.NONE,
                    (done, total) -> progress.show(100 * done / Math.max(total, 1) + "% of " + path));
            catalog.faults().forEach(fault -> errors.add(new LintMessage(fault.location(), fault.message())));
            if (catalog.packages().isEmpty() && catalog.faults().isEmpty()) {
                warnings.add(new LintMessage(path.toString(), 0, "the catalog has no packages"));
            }
            progress.show("Looking for warnings in " + path);
            warnings.addAll(CatalogWarnings.of(files, catalog));
        }
    }

    private static List<ObjectNode> json(List<LintMessage> remarks) {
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
