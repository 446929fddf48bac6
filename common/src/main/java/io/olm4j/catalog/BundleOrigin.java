package io.olm4j.catalog;

/**
 * Where a bundle can be fetched again, and how to tell that it is the same.
 *
 * @param image the bundle's image, by digest where that is known; empty if the catalog holds the manifests
 * @param digest the SHA-256 of the manifests; empty until they have been fetched
 */
public record BundleOrigin(
        CatalogKey catalog, String packageName, String channel, String name, String image, String digest) {

    public BundleOrigin withImage(String pinned) {
        return new BundleOrigin(catalog, packageName, channel, name, pinned, digest);
    }

    public BundleOrigin withDigest(String found) {
        return new BundleOrigin(catalog, packageName, channel, name, image, found);
    }

    /** Whether manifests with this digest are the ones that are meant. */
    public boolean accepts(String found) {
        return digest.isEmpty() || digest.equals(found);
    }
}
