package io.olm4j.registry.cli;

import static io.olm4j.document.Printable.quote;

import io.olm4j.commandline.ProgressLine;
import io.olm4j.commandline.RegistryOptions;
import io.olm4j.commandline.StandardOutput;
import io.olm4j.registry.render.MermaidGraph;
import java.io.IOException;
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
        MermaidGraph graph = new MermaidGraph(packageName);
        try (Sources sources = new Sources(registries);
                ProgressLine progress = new ProgressLine()) {
            progress.show("Reading " + reference);
            if (!(sources.open(reference) instanceof Sources.OfCatalog catalog)) {
                throw new IOException(reference + ": a bundle, and only a catalog has an upgrade graph");
            }
            catalog.files().forEachDocument(document -> {
                progress.show("Reading " + document.source());
                graph.read(document);
            });
        }
        if (graph.isEmpty()) {
            throw new IOException(reference + ": no channel of a package " + quote(packageName));
        }
        StandardOutput.print(graph.draw());
        return 0;
    }
}
