package io.olm4j.packageserver.listing;

import io.olm4j.packageserver.manifest.EncodedManifest;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The manifests that a request sees, in order of precedence among those of one name.
 *
 * @param namespace the namespace asked for; empty for all
 * @param version a fingerprint of the manifests, and the resourceVersion of a list of them
 */
public record NamespaceView(String namespace, List<List<EncodedManifest>> shelves, String version) {

    /** Where a watch starts if it is to hear of everything that exists. */
    public static NamespaceView nothing(String namespace) {
        return new NamespaceView(namespace, List.of(), "");
    }

    public Stream<EncodedManifest> manifests() {
        return shelves.stream().flatMap(List::stream);
    }

    public Optional<EncodedManifest> find(String name) {
        return manifests().filter(manifest -> manifest.name().equals(name)).findFirst();
    }

    /** A global package appears to be in whichever namespace is asked for. */
    public String namespaceOf(EncodedManifest manifest) {
        return namespace.isEmpty() ? manifest.origin().namespace() : namespace;
    }
}
