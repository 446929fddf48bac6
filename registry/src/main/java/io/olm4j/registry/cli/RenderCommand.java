package io.olm4j.registry.cli;

import io.olm4j.bundle.Bundle;
import io.olm4j.bundle.BundleFiles;
import io.olm4j.bundle.BundleReader;
import io.olm4j.commandline.ProgressLine;
import io.olm4j.commandline.RegistryOptions;
import io.olm4j.commandline.StandardOutput;
import io.olm4j.registry.fbc.CatalogFiles;
import io.olm4j.registry.fbc.DocumentFields;
import io.olm4j.registry.render.BundleRenderer;
import io.olm4j.registry.render.CatalogWriter;
import io.olm4j.registry.render.OutputFormat;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code render}. Nothing is printed unless every reference can be read. */
@Command(name = "render", description = "Print bundles and catalogs as catalog documents.")
public final class RenderCommand implements Callable<Integer> {
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{\\{\\s*\\.(Package|Name|Version)\\s*}}");

    @Parameters(paramLabel = "REF", arity = "1..*", description = "The folder or image of a bundle or a catalog.")
    List<String> references = new ArrayList<>();

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FORMAT",
            description = "json (the default) or yaml.")
    OutputFormat format = OutputFormat.JSON;

    @Mixin
    MigrationOption migration = new MigrationOption();

    @Option(names = "--migrate", description = "The same as the highest --migrate-level.")
    boolean migrateFully;

    @Option(
            names = "--alpha-image-ref-template",
            paramLabel = "TEMPLATE",
            description =
                    "The image of a bundle that is given as a folder. It may hold {{.Package}}, {{.Name}} and {{.Version}}.")
    String imageTemplate = "";

    @Mixin
    RegistryOptions registries = new RegistryOptions();

    @Override
    public Integer call() throws IOException {
        if (PLACEHOLDER.matcher(imageTemplate).replaceAll("").contains("{{")) {
            throw new IOException("--alpha-image-ref-template may hold only {{.Package}}, {{.Name}} and {{.Version}}");
        }
        if (migrateFully) {
            migration.level = MigrationOption.Level.BUNDLE_OBJECT_TO_CSV_METADATA;
        }
        try (CatalogWriter writer = new CatalogWriter(format)) {
            try (CatalogReferences sources = new CatalogReferences(registries);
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

    private void render(CatalogReferences.Source source, CatalogWriter writer, ProgressLine progress)
            throws IOException {
        switch (source) {
            case CatalogReferences.OfBundle(BundleFiles files, String image) -> {
                Bundle bundle = BundleCatalog.read(new BundleReader(files), files.source(), progress);
                writer.add(migration.apply(
                        BundleRenderer.render(bundle, files.source(), image.isEmpty() ? imageOf(bundle) : image),
                        files.source(),
                        0));
            }
            case CatalogReferences.OfCatalog(CatalogFiles files) -> migration.render(files, writer, progress);
        }
    }

    private String imageOf(Bundle bundle) {
        return PLACEHOLDER
                .matcher(imageTemplate)
                .replaceAll(field -> Matcher.quoteReplacement(
                        switch (field.group(1)) {
                            case "Package" -> bundle.packageName();
                            case "Name" -> bundle.csv().name();
                            default ->
                                DocumentFields.of(bundle.csv().object())
                                        .get("spec")
                                        .text("version");
                        }));
    }
}
