package io.olm4j.registry.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.olm4j.bundle.Bundle;
import io.olm4j.bundle.BundleException;
import io.olm4j.bundle.BundleFiles;
import io.olm4j.bundle.BundleFinding;
import io.olm4j.bundle.BundleReader;
import io.olm4j.commandline.Parallel;
import io.olm4j.commandline.ProgressLine;
import io.olm4j.commandline.RegistryOptions;
import io.olm4j.registry.fbc.CatalogFiles;
import io.olm4j.registry.render.BundleRenderer;
import io.olm4j.registry.render.PackageDraft;
import io.olm4j.registry.render.RenderedBundle;
import io.olm4j.registry.render.UpgradeMode;
import java.io.IOException;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.concurrent.Semaphore;

/** Renders bundle images and bundle folders, several at a time. */
public final class BundleCatalog {
    private BundleCatalog() {}

    /** A catalog of them. It orders each channel by version, and touches no disk. */
    public static CatalogFiles of(List<String> references, RegistryOptions options)
            throws IOException, InterruptedException {
        StringBuilder catalog = new StringBuilder();
        for (List<RenderedBundle> ofPackage : RenderedBundle.byPackage(installable(references, options))) {
            PackageDraft draft = new PackageDraft(ofPackage.getFirst().bundle().packageName());
            ofPackage.forEach(draft::add);
            draft.documents(UpgradeMode.SEMVER, _ -> {}).forEach(catalog::append);
            ofPackage.forEach(bundle -> catalog.append(bundle.document()));
        }
        return CatalogFiles.of("bundles", catalog.toString().getBytes(UTF_8));
    }

    /** Each once, and only if no manifest is left out. */
    static List<RenderedBundle> installable(List<String> references, RegistryOptions options)
            throws IOException, InterruptedException {
        return render(new LinkedHashSet<>(references), options, BundleFinding.Effect.NOT_INSTALLABLE);
    }

    static List<RenderedBundle> render(
            Collection<String> references, RegistryOptions options, BundleFinding.Effect refused)
            throws IOException, InterruptedException {
        // More are downloaded at once, but each further bundle's trees would only slow the garbage collector down.
        Semaphore parsers = new Semaphore(Runtime.getRuntime().availableProcessors());
        try (CatalogReferences sources = new CatalogReferences(options);
                ProgressLine progress = new ProgressLine()) {
            return Parallel.map(references, reference -> {
                progress.show("Reading " + reference);
                CatalogReferences.OfBundle source = sources.openBundle(reference);
                BundleFiles files = source.files();
                parsers.acquireUninterruptibly();
                try {
                    BundleReader reader = new BundleReader(files);
                    reader.requireFreeOf(refused);
                    Bundle bundle = read(reader, reference, progress);
                    // The other manifests are in the document, as text that takes a fraction of their trees' memory.
                    Bundle described = new Bundle(bundle.annotations(), List.of(bundle.csv()), List.of(), List.of());
                    return new RenderedBundle(
                            reference, described, BundleRenderer.render(bundle, reference, source.image()));
                } finally {
                    parsers.release();
                }
            });
        }
    }

    /** Reads a bundle for a catalog, with a warning for each file that is passed over. */
    static Bundle read(BundleReader reader, String source, ProgressLine progress) throws BundleException {
        Bundle bundle = reader.requireFreeOf(BundleFinding.Effect.NOT_RENDERABLE);
        reader.findings().forEach(finding -> progress.warn(source + ": " + finding.message()));
        return bundle;
    }
}
