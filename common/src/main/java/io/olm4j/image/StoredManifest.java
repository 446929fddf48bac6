package io.olm4j.image;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;

/** An image's manifest or an index, in the very bytes that its digest is of. */
public final class StoredManifest {
    public static final String IMAGE = "application/vnd.oci.image.manifest.v1+json";
    public static final String INDEX = "application/vnd.oci.image.index.v1+json";

    private final byte[] bytes;
    private final JsonNode tree;
    private final Descriptor descriptor;

    /** {@code identifier} is what it was asked for by. If that is a digest, the bytes must have it. */
    public StoredManifest(String identifier, byte[] bytes) throws ImageException {
        if (Digests.isValid(identifier)) {
            Digests.verify(identifier, bytes);
        }
        this.bytes = bytes.clone();
        this.tree = JsonObjects.parse(bytes, "the manifest " + identifier);
        // Only OCI's formats may leave their type unsaid.
        String type = tree.path("mediaType").asText(tree.has("manifests") ? INDEX : IMAGE);
        if (!type.matches("[\\w.+/-]+") || tree.path("schemaVersion").asInt(2) != 2) {
            throw ImageException.invalid("the manifest " + identifier + " is neither OCI's nor Docker's schema 2");
        }
        this.descriptor =
                new Descriptor(type, Digests.isValid(identifier) ? identifier : Digests.sha256(bytes), bytes.length);
    }

    public static StoredManifest of(JsonNode tree) throws ImageException {
        return new StoredManifest("", tree.toString().getBytes(UTF_8));
    }

    public byte[] bytes() {
        return bytes.clone();
    }

    public ObjectNode tree() {
        return tree.deepCopy();
    }

    public Descriptor descriptor() {
        return descriptor;
    }

    public List<Descriptor> children() throws ImageException {
        return Descriptor.listOf(tree.path("manifests"));
    }

    /** Without foreign layers, such as those of Windows, which no registry holds. */
    public List<Descriptor> blobs() throws ImageException {
        List<Descriptor> blobs = new ArrayList<>(Descriptor.listOf(tree.path("layers")));
        blobs.removeIf(layer -> layer.mediaType().matches(".*\\.(foreign|nondistributable)\\..*"));
        if (tree.has("config")) {
            blobs.add(Descriptor.of(tree.path("config")));
        }
        return blobs;
    }
}
