package io.olm4j.registry.cli;

import com.fasterxml.jackson.databind.JsonNode;
import io.olm4j.image.Credentials;
import io.olm4j.image.Descriptor;
import io.olm4j.image.ImageException;
import io.olm4j.image.ImageReference;
import io.olm4j.image.JsonObjects;
import io.olm4j.image.RegistryRequest;
import io.olm4j.image.Reply;
import io.olm4j.image.Repository;
import io.olm4j.image.Transport;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Uploads one image, or an index with its images. Blobs that the repository already has are not sent again. */
public final class ImagePusher {
    private static final int MAX_INDEX_DEPTH = 4;
    private static final long SLOWEST_BYTES_PER_SECOND = 50_000;

    private final Repository repository;
    private final OciLayout layout;
    private final ImageReference target;

    public ImagePusher(Transport transport, Credentials credentials, OciLayout layout, ImageReference target)
            throws ImageException {

        this.repository = new Repository(transport, target, credentials, "pull,push");
        this.layout = layout;
        this.target = target;
    }

    /** Returns the image's digest. The tag moves last, so a failed push leaves it as it was. */
    public String push() throws IOException {
        try {
            Descriptor image = layout.imageFor(target);
            if (target.digest() != null && !target.digest().equals(image.digest())) {
                throw ImageException.invalid("the image in " + layout.root() + " has the digest " + image.digest());
            }
            pushManifest(image, target.tag() != null ? target.tag() : target.identifier(), 0);
            return image.digest();
        } catch (ImageException e) {
            throw e.about(target);
        }
    }

    private void pushManifest(Descriptor descriptor, String name, int depth) throws IOException {
        if (depth > MAX_INDEX_DEPTH) {
            throw ImageException.invalid("indexes are nested deeper than the limit of " + MAX_INDEX_DEPTH);
        }
        if (!descriptor.mediaType().matches("[\\w.+/-]+")) {
            throw ImageException.invalid("the manifest " + descriptor.digest() + " is listed without a media type");
        }
        byte[] bytes = layout.manifest(descriptor);
        JsonNode manifest = JsonObjects.parse(bytes, "the manifest " + descriptor.digest());
        for (Descriptor child : Descriptor.listOf(manifest.path("manifests"))) {
            pushManifest(child, child.digest(), depth + 1);
        }
        List<Descriptor> blobs = new ArrayList<>(Descriptor.listOf(manifest.path("layers")));
        if (manifest.has("config")) {
            blobs.add(Descriptor.of(manifest.path("config")));
        }
        for (Descriptor blob : blobs) {
            repository.retrying(() -> isStored(blob) ? blob : upload(blob));
        }
        repository.retrying(() -> send(repository
                .request("manifests/" + name)
                .header("Content-Type", descriptor.mediaType())
                .put(bytes)));
    }

    private boolean isStored(Descriptor blob) throws IOException {
        try (Reply reply =
                repository.send(repository.request("blobs/" + blob.digest()).head())) {
            if (reply.status() == 429) {
                reply.requireSuccess();
            }
            return reply.succeeded();
        }
    }

    private Descriptor upload(Descriptor blob) throws IOException {
        Path file = layout.blob(blob);
        URI session = send(repository.request("blobs/uploads/").post(new byte[0]))
                .location()
                .orElseThrow(() -> ImageException.invalid("the registry names no address to upload to"));
        String digest = (session.getRawQuery() == null ? "?" : "&") + "digest=" + blob.digest();
        send(repository
                .request(URI.create(session + digest))
                .header("Content-Type", "application/octet-stream")
                .put(file, Duration.ofMinutes(1).plusSeconds(blob.size() / SLOWEST_BYTES_PER_SECOND)));
        return blob;
    }

    private Reply send(RegistryRequest request) throws IOException {
        try (Reply reply = repository.send(request)) {
            reply.requireSuccess();
            return reply;
        }
    }
}
