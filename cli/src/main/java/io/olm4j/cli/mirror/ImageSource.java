package io.olm4j.cli.mirror;

import io.olm4j.image.BlobContent;
import io.olm4j.image.Descriptor;
import io.olm4j.image.ImageReference;
import io.olm4j.image.RegistryTransport;
import io.olm4j.image.StoredManifest;
import java.io.IOException;
import java.util.Optional;

/** Where images are copied from. Several threads may ask at once. */
interface ImageSource {
    Optional<StoredManifest> manifest(ImageReference image) throws IOException;

    /** What refers to an image that is named by digest, where that is not kept under a tag. */
    default Optional<StoredManifest> referrers(ImageReference image) throws IOException {
        return Optional.empty();
    }

    /** The bytes have not been checked against the digest. */
    BlobContent blob(ImageReference image, Descriptor blob);

    /** Repeats the attempt while the image's registry cannot be reached. */
    default <T> T retrying(ImageReference image, RegistryTransport.Attempt<T> attempt) throws IOException {
        return attempt.run();
    }
}
