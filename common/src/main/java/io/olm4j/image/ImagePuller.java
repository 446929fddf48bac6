package io.olm4j.image;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Finds images in registries. It may be shared by threads and by users, since it keeps connections but no logins. */
public final class ImagePuller implements AutoCloseable {
    static final String MANIFEST_TYPES = String.join(
            ", ",
            "application/vnd.oci.image.index.v1+json",
            "application/vnd.oci.image.manifest.v1+json",
            "application/vnd.docker.distribution.manifest.list.v2+json",
            "application/vnd.docker.distribution.manifest.v2+json");
    private static final int MAX_INDEX_DEPTH = 4;
    private static final int MAX_LAYERS = 256;

    private final RegistryTransport transport;

    public ImagePuller(RegistryAccess access) throws ImageException {
        this(new RegistryTransport(access));
    }

    ImagePuller(RegistryTransport transport) {
        this.transport = transport;
    }

    /** The digest that the reference names now. It always asks, so it also proves that the credentials suffice. */
    public String resolve(ImageReference image, Credentials credentials) throws IOException {
        Repository repository = new Repository(transport, image, credentials, "pull");
        return retrying(repository, image, () -> {
            // Registries that limit pulls do not count a HEAD.
            try (RegistryReply reply = repository.send(
                    manifestRequest(repository, image.identifier()).head())) {
                Optional<String> digest =
                        reply.headers().firstValue("Docker-Content-Digest").filter(Digests::isValid);
                if (reply.succeeded() && digest.isPresent()) {
                    return image.digest() != null ? image.digest() : digest.get();
                }
            }
            return digestOf(image, manifest(repository, image.identifier()));
        });
    }

    /** Reads the image's manifest and configuration, but no layer yet. The result works until the puller is closed. */
    public RemoteImage open(ImageReference image, Credentials credentials) throws IOException {
        Repository repository = new Repository(transport, image, credentials, "pull");
        return retrying(repository, image, () -> {
            byte[] top = manifest(repository, image.identifier());
            JsonNode manifest = JsonObjects.parse(top, "the manifest");
            for (int depth = 0; manifest.has("manifests") && depth < MAX_INDEX_DEPTH; depth++) {
                manifest =
                        JsonObjects.parse(manifest(repository, choose(manifest).digest()), "the manifest");
            }
            if (!manifest.has("config")) {
                throw ImageException.invalid("the manifest is neither an OCI image's nor Docker's schema 2");
            }
            if (manifest.path("layers").size() > MAX_LAYERS) {
                throw ImageException.tooLarge("it has more than the limit of " + MAX_LAYERS + " layers");
            }
            return new RemoteImage(
                    repository,
                    image,
                    digestOf(image, top),
                    labels(repository, Descriptor.of(manifest.path("config"))),
                    Descriptor.listOf(manifest.path("layers")));
        });
    }

    /** The signatures that are stored for an image which is named by digest. */
    public List<CosignSignature> signatures(ImageReference image, Credentials credentials) throws IOException {
        Repository repository = new Repository(transport, image, credentials, "pull");
        return retrying(repository, image, () -> CosignStore.signaturesOf(repository, image.identifier()));
    }

    @Override
    public void close() {
        transport.close();
    }

    private static <T> T retrying(Repository repository, ImageReference image, RegistryTransport.Attempt<T> attempt)
            throws IOException {
        try {
            return repository.retrying(attempt);
        } catch (ImageException e) {
            throw e.about(image);
        }
    }

    private static String digestOf(ImageReference image, byte[] manifest) {
        return image.digest() != null ? image.digest() : Digests.sha256(manifest);
    }

    private static RegistryRequest manifestRequest(Repository repository, String identifier) {
        return repository.request("manifests/" + identifier).header("Accept", MANIFEST_TYPES);
    }

    private static byte[] manifest(Repository repository, String identifier) throws IOException {
        try (RegistryReply reply = repository.send(manifestRequest(repository, identifier))) {
            byte[] manifest = reply.document();
            if (Digests.isValid(identifier)) {
                Digests.verify(identifier, manifest);
            }
            return manifest;
        }
    }

    /** Bundles and catalogs are data, so any platform will do. The choice is the same on every machine. */
    private static Descriptor choose(JsonNode index) throws ImageException {
        Optional<JsonNode> chosen = index.path("manifests")
                .valueStream()
                // Build attestations are listed as images of the platform unknown/unknown.
                .filter(entry -> !entry.at("/platform/os").asText().equals("unknown"))
                .min(Comparator.comparing((JsonNode entry) ->
                                !entry.at("/platform/os").asText().equals("linux"))
                        .thenComparing(entry ->
                                !entry.at("/platform/architecture").asText().equals("amd64")));
        return Descriptor.of(chosen.orElseThrow(() -> ImageException.invalid("the index lists no image")));
    }

    private static Map<String, String> labels(Repository repository, Descriptor config) throws IOException {
        try (RegistryReply reply = repository.send(repository.request("blobs/" + config.digest()))) {
            byte[] json = reply.document();
            Digests.verify(config.digest(), json);
            Map<String, String> labels = new TreeMap<>();
            JsonObjects.parse(json, "the image's configuration")
                    .at("/config/Labels")
                    .forEachEntry((key, value) -> labels.put(key, value.asText()));
            return Map.copyOf(labels);
        }
    }
}
