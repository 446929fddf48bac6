package io.olm4j.cli.mirror;

import io.olm4j.commandline.RegistryOptions;
import io.olm4j.image.BlobContent;
import io.olm4j.image.Credentials;
import io.olm4j.image.Descriptor;
import io.olm4j.image.ImageException;
import io.olm4j.image.ImageReference;
import io.olm4j.image.RegistryTransport;
import io.olm4j.image.Repository;
import io.olm4j.image.RepositoryContent;
import io.olm4j.image.StoredManifest;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The repositories that one run talks to, each logged in to once. */
final class RegistrySessions implements ImageSource, AutoCloseable {
    private final RegistryTransport transport;
    private final Credentials credentials;
    private final Map<List<String>, RepositoryContent> repositories = new HashMap<>();

    RegistrySessions(RegistryOptions options) throws ImageException {
        this.transport = new RegistryTransport(options.access());
        this.credentials = options.credentials();
    }

    RepositoryContent forWriting(ImageReference image) throws ImageException {
        return open(image, "pull,push");
    }

    @Override
    public Optional<StoredManifest> manifest(ImageReference image) throws IOException {
        return open(image, "pull").manifest(image.identifier());
    }

    @Override
    public Optional<StoredManifest> referrers(ImageReference image) throws IOException {
        return open(image, "pull").referrers(image.identifier());
    }

    @Override
    public BlobContent blob(ImageReference image, Descriptor blob) {
        return out -> open(image, "pull").copyBlob(blob, out);
    }

    @Override
    public <T> T retrying(ImageReference image, RegistryTransport.Attempt<T> attempt) throws IOException {
        return open(image, "pull").repository().retrying(attempt);
    }

    @Override
    public void close() {
        transport.close();
    }

    private synchronized RepositoryContent open(ImageReference image, String actions) throws ImageException {
        List<String> key = List.of(image.name(), actions);
        RepositoryContent known = repositories.get(key);
        if (known == null) {
            known = new RepositoryContent(new Repository(transport, image, credentials, actions));
            repositories.put(key, known);
        }
        return known;
    }
}
