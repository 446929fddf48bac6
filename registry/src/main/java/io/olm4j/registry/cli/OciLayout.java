package io.olm4j.registry.cli;

import com.fasterxml.jackson.databind.JsonNode;
import io.olm4j.image.Descriptor;
import io.olm4j.image.Digests;
import io.olm4j.image.ImageReference;
import io.olm4j.image.JsonObjects;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A folder that holds images in the OCI image layout. */
public record OciLayout(Path root) {
    private static final int MAX_DOCUMENT_BYTES = 4 << 20;
    private static final String NAME = "org.opencontainers.image.ref.name";

    /** The only image, or among several the one that is named like the target or its tag. */
    Descriptor imageFor(ImageReference target) throws IOException {
        Path file = root.resolve("index.json");
        if (!Files.exists(file)) {
            throw new IOException(root + ": not an OCI image layout, since it has no index.json");
        }
        JsonNode images = JsonObjects.parse(read(file), file.toString()).path("manifests");
        List<String> names = List.of(target.toString(), target.identifier());
        List<JsonNode> candidates = images.valueStream()
                .filter(image -> images.size() == 1
                        || names.contains(image.path("annotations").path(NAME).asText()))
                .toList();
        if (candidates.size() != 1) {
            throw new IOException(file + ": lists " + images.size() + " images, of which " + candidates.size()
                    + " are named " + target.identifier());
        }
        return Descriptor.of(candidates.getFirst());
    }

    Path blob(Descriptor descriptor) throws IOException {
        Path file = root.resolve("blobs").resolve(descriptor.digest().replace(':', '/'));
        if (!Files.isRegularFile(file) || Files.size(file) != descriptor.size()) {
            throw new IOException(file + ": missing, or not of the size that its manifest gives");
        }
        return file;
    }

    byte[] manifest(Descriptor descriptor) throws IOException {
        byte[] manifest = read(blob(descriptor));
        Digests.verify(descriptor.digest(), manifest);
        return manifest;
    }

    private static byte[] read(Path file) throws IOException {
        if (Files.size(file) > MAX_DOCUMENT_BYTES) {
            throw new IOException(file + ": larger than the limit of " + (MAX_DOCUMENT_BYTES >> 20) + " MiB");
        }
        return Files.readAllBytes(file);
    }
}
