package io.olm4j.registry.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.commandline.ProgressLine;
import io.olm4j.document.DocumentException;
import io.olm4j.registry.fbc.CatalogFiles;
import io.olm4j.registry.fbc.StandardForm;
import io.olm4j.registry.render.BundleDocuments;
import io.olm4j.registry.render.CatalogWriter;
import java.io.IOException;
import java.util.Locale;
import picocli.CommandLine.Option;

/** The flag that chooses the form of a rendered bundle. */
final class MigrationOption {
    enum Level {
        NONE,
        BUNDLE_OBJECT_TO_CSV_METADATA;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    @Option(
            names = "--migrate-level",
            paramLabel = "LEVEL",
            description =
                    "none (the default), or bundle-object-to-csv-metadata to leave out the manifests of bundles that have an image.")
    Level level = Level.NONE;

    ObjectNode apply(ObjectNode document, String source, int line) {
        if (level == Level.BUNDLE_OBJECT_TO_CSV_METADATA) {
            BundleDocuments.replaceManifestsWithMetadata(document, problem -> {
                throw new DocumentException(source, line, problem);
            });
        }
        return document;
    }

    void render(CatalogFiles files, CatalogWriter writer, ProgressLine progress) throws IOException {
        DocumentAction.applyTo(files, original -> {
            progress.show("Reading " + original.source());
            ObjectNode document = StandardForm.of(original);
            BundleDocuments.tidy(document);
            writer.add(apply(document, original.source(), original.line()));
        });
    }
}
