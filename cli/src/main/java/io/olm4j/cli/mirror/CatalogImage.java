package io.olm4j.cli.mirror;

import static io.olm4j.json.JsonTrees.object;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.catalogformat.UnpackedCatalog;
import io.olm4j.commandline.Parallel;
import io.olm4j.image.BlobContent;
import io.olm4j.image.Descriptor;
import io.olm4j.image.Digests;
import io.olm4j.image.ImageReference;
import io.olm4j.image.RepositoryContent;
import io.olm4j.image.StoredManifest;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;

/** Pushes a catalog as an image that holds only data. The same catalog always gives the same digest. */
final class CatalogImage {
    static final String FOLDER = "/configs";

    /** A node refuses an image of another architecture, even one without a program. */
    private static final List<String> ARCHITECTURES = List.of("amd64", "arm64", "ppc64le", "s390x");

    private CatalogImage() {}

    /** Pushes all but the index, which is returned. Without that, no CatalogSource can name the image. */
    static StoredManifest pushParts(Path catalog, RepositoryContent repository)
            throws IOException, InterruptedException {
        BlobContent tar = out -> writeTar(catalog, out);
        Path compressed = catalog.resolveSibling("layer.tar.gz");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(compressed))) {
            tar.writeTo(out);
        }
        Descriptor layer =
                pushBlob(repository, "layer.v1.tar+gzip", Files.size(compressed), out -> Files.copy(compressed, out));
        ObjectNode files = object("type", "layers", "diff_ids", List.of(Digests.sha256Of(tar)));
        List<ObjectNode> images = Parallel.map(ARCHITECTURES, architecture -> {
            ObjectNode platform = object("architecture", architecture, "os", "linux");
            byte[] config = platform.deepCopy()
                    .setAll(object("config", object("Labels", Map.of(UnpackedCatalog.LABEL, FOLDER)), "rootfs", files))
                    .toString()
                    .getBytes(UTF_8);
            StoredManifest image = StoredManifest.of(object(
                    "schemaVersion",
                    2,
                    "mediaType",
                    StoredManifest.IMAGE,
                    "config",
                    pushBlob(repository, "config.v1+json", config.length, out -> out.write(config))
                            .tree(),
                    "layers",
                    List.of(layer.tree())));
            repository.putManifest(image.descriptor().digest(), image);
            return image.descriptor().tree().<ObjectNode>set("platform", platform);
        });
        return StoredManifest.of(object("schemaVersion", 2, "mediaType", StoredManifest.INDEX, "manifests", images));
    }

    /** Its tag follows from its content, so no earlier catalog loses its own. Returns it by tag and digest. */
    static ImageReference publish(StoredManifest index, ImageReference name, RepositoryContent repository)
            throws IOException {
        String digest = index.descriptor().digest();
        String tag = digest.substring("sha256:".length()).substring(0, 12);
        repository.putManifest(tag, index);
        return new ImageReference(name.registry(), name.repository(), tag, digest);
    }

    private static Descriptor pushBlob(RepositoryContent repository, String type, long size, BlobContent content)
            throws IOException {
        Descriptor blob = new Descriptor("application/vnd.oci.image." + type, Digests.sha256Of(content), size);
        if (!repository.hasBlob(blob)) {
            repository.putBlob(blob, content, "");
        }
        return blob;
    }

    private static void writeTar(Path catalog, OutputStream out) throws IOException {
        TarArchiveOutputStream tar = new TarArchiveOutputStream(out);
        for (String name : List.of("configs/", "configs/catalog.json")) {
            TarArchiveEntry entry = new TarArchiveEntry(name);
            entry.setModTime(0);
            entry.setSize(entry.isDirectory() ? 0 : Files.size(catalog));
            tar.putArchiveEntry(entry);
            if (entry.isFile()) {
                Files.copy(catalog, tar);
            }
            tar.closeArchiveEntry();
        }
        tar.finish();
    }
}
