package io.olm4j.registry.cli;

import io.olm4j.bundle.BundleFiles;
import io.olm4j.catalogformat.UnpackedCatalog;
import io.olm4j.commandline.RegistryOptions;
import io.olm4j.image.ImagePuller;
import io.olm4j.image.ImageReference;
import io.olm4j.image.RemoteImage;
import io.olm4j.registry.fbc.CatalogFiles;
import io.olm4j.registry.outline.CatalogOutline;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds out what the references on a command line stand for. The caller closes it after using what it opened. */
final class CatalogReferences implements Closeable {

    private static final String SQLITE_LABEL = "operators.operatorframework.io.index.database.v1";

    sealed interface Source {}

    /** The image is empty for a folder. */
    record OfBundle(BundleFiles files, String image) implements Source {}

    record OfCatalog(CatalogFiles files) implements Source {}

    private final RegistryOptions options;
    private final List<UnpackedCatalog> unpacked = new ArrayList<>();
    private @Nullable ImagePuller puller;

    CatalogReferences(RegistryOptions options) {
        this.options = options;
    }

    Source open(String reference) throws IOException {
        Path path = Path.of(reference);
        if (Files.exists(path)) {
            return open(path);
        }
        RemoteImage image = image(reference);
        String folder = image.labels().get(UnpackedCatalog.LABEL);
        if (folder != null) {
            return new OfCatalog(unpack(image, folder));
        }
        if (image.labels().containsKey(SQLITE_LABEL)) {
            throw CatalogDatabase.sqlite(reference);
        }
        return bundleIn(image, reference);
    }

    OfBundle openBundle(String reference) throws IOException {
        Path path = Path.of(reference);
        return Files.exists(path)
                ? new OfBundle(BundleFiles.ofFolder(path), "")
                : bundleIn(image(reference), reference);
    }

    CatalogFiles openCatalog(String reference) throws IOException {
        if (open(reference) instanceof OfCatalog(CatalogFiles files)) {
            return files;
        }
        throw new IOException(reference + ": a bundle, where a catalog is needed");
    }

    CatalogOutline outline(List<String> references) throws IOException {
        CatalogOutline outline = new CatalogOutline();
        for (String reference : references) {
            openCatalog(reference).forEachDocument(outline::add);
        }
        return outline;
    }

    static Source open(Path path) throws IOException {
        if (BundleFiles.isBundle(path)) {
            return new OfBundle(BundleFiles.ofFolder(path), "");
        }
        CatalogDatabase.requireFileBased(path);
        return new OfCatalog(CatalogFiles.of(path));
    }

    static ImageReference parseImage(String reference) throws IOException {
        try {
            return ImageReference.parse(reference);
        } catch (IllegalArgumentException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    @Override
    public void close() throws IOException {
        if (puller != null) {
            puller.close();
        }
        for (UnpackedCatalog catalog : unpacked) {
            catalog.close();
        }
    }

    private RemoteImage image(String reference) throws IOException {
        return puller().open(ImageReference.parseInPlaceOfPath(reference), options.credentials());
    }

    private synchronized ImagePuller puller() throws IOException {
        if (puller == null) {
            puller = new ImagePuller(options.access());
        }
        return puller;
    }

    private static OfBundle bundleIn(RemoteImage image, String reference) throws IOException {
        BundleFiles files = BundleFiles.ofImage(image);
        if (files.files().isEmpty()) {
            throw new IOException(reference + ": not a bundle, since it has no files in /manifests or /metadata"
                    + (image.labels().containsKey(UnpackedCatalog.LABEL)
                            ? ""
                            : ", nor a catalog, since it lacks the label " + UnpackedCatalog.LABEL));
        }
        return new OfBundle(files, reference);
    }

    private CatalogFiles unpack(RemoteImage image, String folder) throws IOException {
        unpacked.add(UnpackedCatalog.of(image, folder));
        return CatalogFiles.of(unpacked.getLast().folder());
    }
}
