package io.olm4j.cli.mirror;

import com.fasterxml.jackson.databind.JsonNode;
import io.olm4j.image.BlobContent;
import io.olm4j.image.Descriptor;
import io.olm4j.image.ImageException;
import io.olm4j.image.ImageReference;
import io.olm4j.image.JsonObjects;
import io.olm4j.image.StoredManifest;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.compress.archivers.tar.TarFile;

/** Reads a tar of {@link ArchiveTarget} in place. Nothing is extracted, so no name in it ever becomes a path. */
final class ArchiveSource implements ImageSource, AutoCloseable {
    private static final int MOST_ENTRIES = 1_000_000;
    private static final int LARGEST_MANIFEST = 4 << 20;
    private static final int LARGEST_INDEX = 64 << 20;

    private final Path file;
    private final FileChannel channel;
    private final Map<String, FileRegion> entries = new HashMap<>();
    private final Map<String, String> digestsByName = new HashMap<>();

    ArchiveSource(Path file) throws IOException {
        this.file = file;
        this.channel = FileChannel.open(file);
        try (TarFile tar = new TarFile(file)) {
            tar.getEntries().stream()
                    .filter(entry -> entry.isFile() && !entry.isLink() && !entry.isSymbolicLink())
                    .limit(MOST_ENTRIES)
                    .forEach(entry -> entries.put(
                            entry.getName().replaceFirst("^\\./", ""),
                            new FileRegion(channel, entry.getDataOffset(), entry.getSize())));
            for (JsonNode image : JsonObjects.parse(read(ArchiveTarget.INDEX, LARGEST_INDEX), ArchiveTarget.INDEX)
                    .path("manifests")) {
                digestsByName.put(
                        image.path("annotations")
                                .path(ArchiveTarget.REFERENCE_NAME)
                                .asText(),
                        Descriptor.of(image).digest());
            }
            var _ = entry(ArchiveTarget.CATALOG);
        } catch (IOException | IllegalArgumentException e) {
            channel.close();
            throw new IOException(file + ": not a whole tar of 'kubectl olm mirror': " + e.getMessage(), e);
        }
    }

    void copyCatalogTo(Path target) throws IOException {
        try (OutputStream out = Files.newOutputStream(target)) {
            entry(ArchiveTarget.CATALOG).writeTo(out);
        }
    }

    @Override
    public Optional<StoredManifest> manifest(ImageReference image) throws IOException {
        String digest =
                image.digest() != null ? image.digest() : digestsByName.get(image.name() + ":" + image.identifier());
        return digest == null || !entries.containsKey(ArchiveTarget.pathOf(digest))
                ? Optional.empty()
                : Optional.of(new StoredManifest(digest, read(ArchiveTarget.pathOf(digest), LARGEST_MANIFEST)));
    }

    @Override
    public BlobContent blob(ImageReference image, Descriptor blob) {
        return out -> {
            FileRegion region = entries.get(ArchiveTarget.pathOf(blob.digest()));
            if (region == null || region.length() != blob.size()) {
                throw ImageException.invalid(file + " lacks the blob " + blob.digest() + ", or a part of it");
            }
            region.writeTo(out);
        };
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }

    private FileRegion entry(String name) throws ImageException {
        return Optional.ofNullable(entries.get(name)).orElseThrow(() -> ImageException.invalid("it has no " + name));
    }

    private byte[] read(String name, int limit) throws IOException {
        FileRegion region = entry(name);
        if (region.length() > limit) {
            throw ImageException.invalid(name + " is larger than the limit of " + (limit >> 20) + " MiB");
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        region.writeTo(bytes);
        return bytes.toByteArray();
    }
}
