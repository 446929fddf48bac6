package io.olm4j.registry.cli;

import io.olm4j.image.Credentials;
import io.olm4j.image.Descriptor;
import io.olm4j.image.ImageException;
import io.olm4j.image.ImageReference;
import io.olm4j.image.RegistryTransport;
import io.olm4j.image.Repository;
import io.olm4j.image.RepositoryContent;
import io.olm4j.image.StoredManifest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Uploads one image, or an index with its images. Blobs that the repository already has are not sent again. */
public final class ImagePusher {
    private static final int MAX_INDEX_DEPTH = 4;

    private final RepositoryContent repository;
    private final OciLayout layout;
    private final ImageReference target;

    public ImagePusher(RegistryTransport transport, Credentials credentials, OciLayout layout, ImageReference target)
            throws ImageException {

        this.repository = new RepositoryContent(new Repository(transport, target, credentials, "pull,push"));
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
        StoredManifest manifest = new StoredManifest(descriptor.digest(), layout.manifest(descriptor));
        for (Descriptor child : manifest.children()) {
            pushManifest(child, child.digest(), depth + 1);
        }
        for (Descriptor blob : manifest.blobs()) {
            if (!repository.hasBlob(blob)) {
                Path file = layout.blob(blob);
                repository.putBlob(blob, out -> Files.copy(file, out), "");
            }
        }
        repository.putManifest(name, manifest);
    }
}
