package io.olm4j.cli.mirror;

import io.olm4j.bundle.Bundle;
import io.olm4j.bundle.BundleFiles;
import io.olm4j.catalog.CatalogContent;
import io.olm4j.catalog.CatalogEntry;
import io.olm4j.catalogformat.CatalogFolder;
import io.olm4j.catalogformat.UnpackedCatalog;
import io.olm4j.cli.catalog.PackageSpec;
import io.olm4j.cli.invocation.Terminal;
import io.olm4j.commandline.Parallel;
import io.olm4j.commandline.RegistryOptions;
import io.olm4j.commandline.TemporaryFiles;
import io.olm4j.image.ImagePuller;
import io.olm4j.image.ImageReference;
import io.olm4j.image.RemoteImage;
import io.olm4j.summary.BundleFacts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.stream.Collectors;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;

/** Opens the catalog that is to be mirrored, and cuts it down. What that takes on disk goes when this is closed. */
final class MirrorSource implements AutoCloseable {
    private final RegistryOptions options;
    private final RegistrySessions registries;
    private final Terminal terminal;
    private final ImagePuller puller;
    private final Path work = TemporaryFiles.newFolder();
    private @Nullable ArchiveSource archive;
    private @Nullable UnpackedCatalog unpacked;

    /** The file of the new catalog, the images that it names, and where to get those. */
    record Content(ReleaseSelection selection, Path catalog, SortedSet<String> images, ImageSource source) {}

    MirrorSource(RegistryOptions options, RegistrySessions registries, Terminal terminal) throws IOException {
        this.options = options;
        this.registries = registries;
        this.terminal = terminal;
        this.puller = new ImagePuller(options.access());
    }

    Content read(String reference, List<PackageSpec> wanted) throws IOException, InterruptedException {
        terminal.progress("Reading " + reference);
        Path files = open(reference);
        CatalogContent offered = CatalogFolder.read(files);
        ReleaseSelection selection = new ReleaseSelection(offered, wanted, terminal::warn);
        Path catalog = work.resolve("catalog.json");
        SortedSet<String> images = new MirroredCatalog(
                        selection, archive == null ? imagesInBundles(offered, selection) : Map.of())
                .write(files, catalog);
        return new Content(selection, catalog, images, archive == null ? registries : archive);
    }

    @Override
    public void close() throws IOException {
        puller.close();
        if (archive != null) {
            archive.close();
        }
        if (unpacked != null) {
            unpacked.close();
        }
        PathUtils.deleteDirectory(work);
    }

    private Path open(String reference) throws IOException {
        Path path = Path.of(reference);
        if (reference.endsWith(".tar")) {
            archive = new ArchiveSource(path);
            archive.copyCatalogTo(work.resolve("source.json"));
            return work.resolve("source.json");
        }
        if (Files.exists(path)) {
            return path;
        }
        RemoteImage image = puller.open(ImageReference.parseInPlaceOfPath(reference), options.credentials());
        String folder = image.labels().get(UnpackedCatalog.LABEL);
        if (folder == null) {
            throw new IOException(
                    reference + ": not a file-based catalog, since it lacks the label " + UnpackedCatalog.LABEL);
        }
        unpacked = UnpackedCatalog.of(image, folder);
        return unpacked.folder();
    }

    /** A policy also redirects the images in RELATED_IMAGE variables, which a catalog need not list. */
    private Map<String, Set<String>> imagesInBundles(CatalogContent offered, ReleaseSelection selection)
            throws IOException, InterruptedException {
        List<String> bundles = offered.packages().values().stream()
                .flatMap(each -> each.channels().values().stream())
                .flatMap(channel -> channel.entries().stream())
                .filter(entry -> selection.releasesOf(entry.packageName()).contains(entry.name()))
                .map(CatalogEntry::bundlePath)
                .filter(ImageReference::isValid)
                .distinct()
                .toList();
        return Parallel.map(bundles, image -> Map.entry(image, imagesIn(image))).stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    private Set<String> imagesIn(String bundleImage) {
        terminal.progress("Reading " + bundleImage);
        try {
            Bundle bundle = Bundle.read(
                    BundleFiles.ofImage(puller.open(ImageReference.parse(bundleImage), options.credentials())));
            return BundleFacts.of(List.of(bundle.csv().object())).images();
        } catch (IOException e) {
            terminal.warn("a bundle cannot be read, so only the images that the catalog lists for it are copied: "
                    + e.getMessage());
            return Set.of();
        }
    }
}
