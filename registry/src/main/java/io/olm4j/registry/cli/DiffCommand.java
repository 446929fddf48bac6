package io.olm4j.registry.cli;

import static io.olm4j.json.JsonTrees.object;

import io.olm4j.commandline.RegistryOptions;
import io.olm4j.commandline.StandardOutput;
import io.olm4j.document.JsonOutput;
import io.olm4j.document.Printable;
import io.olm4j.registry.outline.CatalogDiff;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code diff}. */
@Command(
        name = "diff",
        description = "List the releases, edges and channels that a change adds and removes, and whom it strands.")
public final class DiffCommand implements Callable<Integer> {
    @Parameters(index = "0", paramLabel = "OLD", description = "The folder, file or image of a catalog.")
    String before = "";

    @Parameters(index = "1", paramLabel = "NEW", description = "The same, after the change.")
    String after = "";

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FORMAT",
            description = "text (the default) or json.")
    ReportFormat format = ReportFormat.TEXT;

    @Option(names = "--strict", description = "Fail if somebody is stranded.")
    boolean strict;

    @Mixin
    RegistryOptions registries = new RegistryOptions();

    @Override
    public Integer call() throws IOException {
        CatalogDiff diff;
        try (CatalogReferences sources = new CatalogReferences(registries)) {
            diff = CatalogDiff.between(
                    sources.outline(List.of(before)).content(),
                    sources.outline(List.of(after)).content());
        }
        StandardOutput.print(
                format == ReportFormat.JSON
                        ? JsonOutput.of(object(
                                "changes",
                                diff.changes().stream()
                                        .map(change -> object(
                                                "action",
                                                change.action().name().toLowerCase(Locale.ROOT),
                                                "package",
                                                change.packageName(),
                                                "kind",
                                                change.kind(),
                                                "description",
                                                change.description()))
                                        .toList()))
                        : diff.changes().stream()
                                .map(change -> change.action().sign() + " " + Printable.line(change.toString()) + "\n")
                                .collect(Collectors.joining()));
        return strict && !diff.stranded().isEmpty() ? 1 : 0;
    }
}
