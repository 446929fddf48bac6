package io.olm4j.registry.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.bundle.BundleFiles;
import io.olm4j.bundle.BundleReader;
import io.olm4j.commandline.ProgressLine;
import io.olm4j.commandline.RegistryOptions;
import io.olm4j.commandline.StandardOutput;
import io.olm4j.document.DocumentException;
import io.olm4j.registry.fbc.CatalogFiles;
import io.olm4j.registry.fbc.StandardForm;
import io.olm4j.registry.render.BundleDocuments;
import io.olm4j.registry.render.BundleRenderer;
import io.olm4j.registry.render.CatalogWriter;
import io.olm4j.registry.render.OutputFormat;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code render}. Nothing is printed unless every reference can be read. */
@Command(name = "render", description = "Print bundles and catalogs as catalog documents.")
public final class RenderCommand implements Callable<Integer> {
    enum Migration {
        NONE,
        BUNDLE_OBJECT_TO_CSV_METADATA;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    @Parameters(paramLabel = "REF", arity = "1..*", description = "The folder or image of a bundle or a catalog.")
    List<String> references = new ArrayList<>();

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FORMAT",
            description = "json (the default) or yaml.")
    OutputFormat format = OutputFormat.JSON;

    @Option(
            names = "--migrate-level",
            paramLabel = "LEVEL",
            description =
                    "none (the default), or bundle-object-to-csv-metadata to leave out the manifests of bundles that have an image.")
    Migration migration = Migration.NONE;

    @Option(names = "--migrate", description = "The same as the highest --migrate-level.")
    boolean migrateFully;

    @Mixin
    RegistryOptions registries = new RegistryOptions();

    @Override
    public Integer call() throws IOException {
        try (CatalogWriter writer = CatalogWriter.spilling(format)) {
            try (Sources sources = new Sources(registries);
                    ProgressLine progress = new ProgressLine()) {
                for (String reference : references) {
                    progress.show("Reading " + reference);
                    render(sources.open(reference), writer, progress);
                }
            }
            writer.writeTo(new StandardOutput());
        }
        return 0;
    }

    private void render(Sources.Source source, CatalogWriter writer, ProgressLine progress) throws IOException {
        switch (source) {
            case Sources.OfBundle(BundleFiles files, String image) -> {
                ObjectNode document = BundleRenderer.render(
                        BundleCatalog.read(new BundleReader(files), files.source(), progress), files.source(), image);
                writer.add(migrated(document, files.source(), 0));
            }
            case Sources.OfCatalog(CatalogFiles files) ->
                DocumentAction.applyTo(files, original -> {
                    progress.show("Reading " + original.source());
                    ObjectNode document = StandardForm.of(original);
                    BundleDocuments.tidy(document);
                    writer.add(migrated(document, original.source(), original.line()));
                });
        }
    }

    private ObjectNode migrated(ObjectNode document, String source, int line) {
        if (migrateFully || migration == Migration.BUNDLE_OBJECT_TO_CSV_METADATA) {
            BundleDocuments.replaceManifestsWithMetadata(document, problem -> {
                throw new DocumentException(source, line, problem);
            });
        }
        return document;
    }
}
