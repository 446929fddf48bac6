package io.olm4j.registry.cli;

import io.olm4j.bundle.Bundle;
import io.olm4j.bundle.BundleException;
import io.olm4j.bundle.BundleReader;
import io.olm4j.bundle.Finding;
import io.olm4j.commandline.ProgressLine;
import io.olm4j.commandline.RegistryOptions;
import io.olm4j.registry.fbc.CatalogFiles;
import io.olm4j.registry.render.CatalogBuilder;
import io.olm4j.registry.render.CatalogWriter;
import io.olm4j.registry.render.OutputFormat;
import io.olm4j.registry.render.UpgradeMode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;

/** A catalog made straight from bundle images and bundle folders. */
public final class BundleCatalog {
    private BundleCatalog() {}

    /** Orders each channel by version, and touches no disk. */
    public static CatalogFiles of(List<String> references, RegistryOptions options) throws IOException {
        try (CatalogWriter writer = CatalogWriter.inMemory(OutputFormat.JSON)) {
            start(writer, references, options).finish(UpgradeMode.SEMVER);
            ByteArrayOutputStream catalog = new ByteArrayOutputStream();
            writer.writeTo(catalog);
            return CatalogFiles.of("bundles", catalog.toByteArray());
        }
    }

    static CatalogBuilder start(CatalogWriter writer, List<String> references, RegistryOptions options)
            throws IOException {
        CatalogBuilder builder = new CatalogBuilder(writer);
        try (Sources sources = new Sources(options);
                ProgressLine progress = new ProgressLine()) {
            for (String reference : new LinkedHashSet<>(references)) {
                progress.show("Reading " + reference);
                Sources.OfBundle source = sources.openBundle(reference);
                BundleReader reader = new BundleReader(source.files());
                reader.requireFreeOf(Finding.Effect.NOT_INSTALLABLE);
                builder.add(read(reader, reference, progress), reference, source.image());
            }
        }
        return builder;
    }

    /** Reads a bundle for a catalog, with a warning for each file that is passed over. */
    static Bundle read(BundleReader reader, String source, ProgressLine progress) throws BundleException {
        Bundle bundle = reader.requireFreeOf(Finding.Effect.NOT_RENDERABLE);
        reader.findings().forEach(finding -> progress.warn(source + ": " + finding.message()));
        return bundle;
    }
}
