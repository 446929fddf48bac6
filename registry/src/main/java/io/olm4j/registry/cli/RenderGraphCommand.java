package io.olm4j.registry.cli;

import io.olm4j.commandline.ProgressLine;
import io.olm4j.commandline.RegistryOptions;
import io.olm4j.commandline.StandardOutput;
import io.olm4j.registry.outline.OpmGraph;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code alpha render-graph}. */
@Command(name = "render-graph", description = "Print the upgrade graphs of catalogs as Mermaid, in opm's style.")
final class RenderGraphCommand implements Callable<Integer> {
    @Parameters(paramLabel = "REF", arity = "1..*", description = "The folder or image of a catalog.")
    List<String> references = new ArrayList<>();

    @Option(
            names = {"-p", "--package-name"},
            paramLabel = "PACKAGE",
            description = "Default: all.")
    String packageName = "";

    @Option(names = "--minimum-edge", paramLabel = "BUNDLE", description = "Leave out what lies below this bundle.")
    String oldest = "";

    @Option(names = "--draw-v0-semantics", description = "Mark the releases and edges that OLM passes over.")
    boolean markSkipped;

    @Mixin
    RegistryOptions registries = new RegistryOptions();

    @Override
    public Integer call() throws IOException {
        try (CatalogReferences sources = new CatalogReferences(registries);
                ProgressLine progress = new ProgressLine()) {
            new OpmGraph(sources.outline(references), markSkipped, new StandardOutput())
                    .draw(packageName, oldest, progress::warn);
        }
        return 0;
    }
}
