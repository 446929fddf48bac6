package io.olm4j.image;

import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.io.IOUtils;

/** The manifests and blobs of one repository, as they are stored. Each call is repeated while the registry is unreachable. */
public record RepositoryContent(Repository repository) {
    private static final long SLOWEST_BYTES_PER_SECOND = 50_000;

    /** Registries that lack the referrers API say so with one of several codes. */
    private static final Set<Integer> NO_SUCH_API = Set.of(400, 404, 405, 406);

    public Optional<StoredManifest> manifest(String identifier) throws IOException {
        return read("manifests/", identifier, identifier, Set.of(404));
    }

    /** An index of the manifests that name this one as their subject. Empty if the registry cannot tell. */
    public Optional<StoredManifest> referrers(String digest) throws IOException {
        return read("referrers/", digest, "of referrers", NO_SUCH_API);
    }

    /** Makes one attempt, since it cannot take back what it has written. Whoever stores the bytes must check their digest. */
    public void copyBlob(Descriptor blob, OutputStream out) throws IOException {
        try (RegistryReply reply = repository.send(repository.request("blobs/" + blob.digest()))) {
            reply.requireSuccess();
            IOUtils.copyLarge(reply.body(), out, 0, blob.size(), new byte[1 << 16]);
        }
    }

    public boolean hasBlob(Descriptor blob) throws IOException {
        return repository.retrying(() -> {
            try (RegistryReply reply =
                    repository.send(repository.request("blobs/" + blob.digest()).head())) {
                return reply.succeeded();
            }
        });
    }

    /** {@code holder} is another repository of the same registry that has the blob, which may spare the upload, or empty. */
    public void putBlob(Descriptor blob, BlobContent content, String holder) throws IOException {
        String mount = holder.isEmpty() ? "" : "?mount=" + blob.digest() + "&from=" + holder;
        repository.retrying(() -> {
            RegistryReply begun =
                    send(repository.request("blobs/uploads/" + mount).post(new byte[0]));
            if (begun.status() == 201) {
                return begun;
            }
            URI session = begun.location()
                    .orElseThrow(() -> ImageException.invalid("the registry names no address to upload to"));
            String digest = (session.getRawQuery() == null ? "?" : "&") + "digest=" + blob.digest();
            return send(repository
                    .request(URI.create(session + digest))
                    .header("Content-Type", "application/octet-stream")
                    .put(
                            blob.size(),
                            content,
                            Duration.ofMinutes(1).plusSeconds(blob.size() / SLOWEST_BYTES_PER_SECOND)));
        });
    }

    public void putManifest(String identifier, StoredManifest manifest) throws IOException {
        repository.retrying(() -> send(repository
                .request("manifests/" + identifier)
                .header("Content-Type", manifest.descriptor().mediaType())
                .put(manifest.bytes())));
    }

    private Optional<StoredManifest> read(String folder, String identifier, String name, Set<Integer> absent)
            throws IOException {
        return repository.retrying(() -> {
            try (RegistryReply reply = repository.send(
                    repository.request(folder + identifier).header("Accept", ImagePuller.MANIFEST_TYPES))) {
                return absent.contains(reply.status())
                        ? Optional.empty()
                        : Optional.of(new StoredManifest(name, reply.document()));
            }
        });
    }

    private RegistryReply send(RegistryRequest request) throws IOException {
        try (RegistryReply reply = repository.send(request)) {
            reply.requireSuccess();
            return reply;
        }
    }
}
