package io.olm4j.registry.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.bundle.BundleFinding;
import io.olm4j.commandline.Parallel;
import io.olm4j.commandline.ProgressLine;
import io.olm4j.commandline.RegistryOptions;
import io.olm4j.commandline.StandardOutput;
import io.olm4j.document.Document;
import io.olm4j.document.Printable;
import io.olm4j.registry.outline.CatalogOutline;
import io.olm4j.registry.outline.OpmGraph;
import io.olm4j.registry.render.CatalogWriter;
import io.olm4j.registry.render.OutputFormat;
import io.olm4j.registry.render.RenderedBundle;
import io.olm4j.registry.template.TemplateType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code alpha render-template}. */
@Command(name = "render-template", description = "Expand a basic, semver or substitutes template into a catalog.")
final class RenderTemplateCommand implements Callable<Integer> {

    enum Output {
        JSON,
        YAML,
        MERMAID
    }

    @Parameters(
            paramLabel = "[TYPE] [FILE]",
            arity = "0..2",
            hideParamSyntax = true,
            description = "Without a type, the schema tells. Without a file, the standard input is read.")
    List<String> arguments = new ArrayList<>();

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FORMAT",
            description = "json (the default), yaml or mermaid.")
    Output output = Output.JSON;

    @Mixin
    MigrationOption migration = new MigrationOption();

    @Mixin
    RegistryOptions registries = new RegistryOptions();

    @Override
    public Integer call() throws IOException, InterruptedException {
        Optional<TemplateType> type = arguments.stream().findFirst().flatMap(TemplateType::named);
        if (type.isEmpty() && arguments.size() == 2) {
            throw new IOException(Printable.quote(arguments.getFirst())
                    + " is no type of template; there are basic, semver and substitutes");
        }
        String file =
                arguments.stream().skip(type.isPresent() ? 1 : 0).findFirst().orElse(FileOrInput.STANDARD_INPUT);
        List<Document> found = new ArrayList<>();
        FileOrInput.forEachDocument(file, found::add);
        if (found.size() != 1) {
            throw new IOException(file + ": a template is one document, and this has " + found.size());
        }
        Document template = found.getFirst();
        try (ProgressLine progress = new ProgressLine()) {
            template.repeatedKeys()
                    .forEach(key -> progress.warn(template.source() + ":" + key.line() + ": the key "
                            + Printable.quote(key.key()) + " is repeated, and only its last value counts"));
            write(type.orElseGet(() -> TemplateType.of(template)).render(template, this::render), progress);
        }
        return 0;
    }

    private List<RenderedBundle> render(List<String> images) throws IOException, InterruptedException {

        List<RenderedBundle> bundles = BundleCatalog.render(images, registries, BundleFinding.Effect.NOT_RENDERABLE);
        Parallel.map(bundles, bundle -> migration.apply(bundle.document(), bundle.source(), 0));
        return bundles;
    }

    private void write(List<ObjectNode> documents, ProgressLine progress) throws IOException {
        if (output == Output.MERMAID) {
            CatalogOutline outline = new CatalogOutline();
            documents.forEach(document -> outline.add(new Document(document, "", 0)));
            new OpmGraph(outline, true, new StandardOutput()).draw("", "", progress::warn);
            return;
        }
        try (CatalogWriter writer = new CatalogWriter(OutputFormat.valueOf(output.name()))) {
            for (ObjectNode document : documents) {
                writer.add(document);
            }
            writer.writeTo(new StandardOutput());
        }
    }
}
