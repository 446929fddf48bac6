package io.olm4j.registry.cli;

import static io.olm4j.document.Printable.quote;

import io.olm4j.commandline.ProgressLine;
import io.olm4j.commandline.RegistryOptions;
import io.olm4j.commandline.StandardOutput;
import io.olm4j.registry.outline.MermaidGraph;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code graph}. */
@Command(name = "graph", description = "Print a package's upgrade graph as Mermaid.")
public final class GraphCommand implements Callable<Integer> {
    @Parameters(paramLabel = "DIR", description = "The folder, file or image of a catalog.")
    String reference = "";

    @Option(
            names = {"-p", "--package"},
            paramLabel = "PACKAGE",
            required = true,
            description = "The package to draw.")
    String packageName = "";

    @Mixin
    RegistryOptions registries = new RegistryOptions();

    @Override
    public Integer call() throws IOException {
        MermaidGraph graph;
        try (CatalogReferences sources = new CatalogReferences(registries);
                ProgressLine progress = new ProgressLine()) {
            progress.show("Reading " + reference);
            graph = new MermaidGraph(sources.outline(List.of(reference)), packageName);
        }
        if (graph.isEmpty()) {
            throw new IOException(reference + ": no channel of a package " + quote(packageName));
        }
        graph.draw(new StandardOutput());
        return 0;
    }
}
