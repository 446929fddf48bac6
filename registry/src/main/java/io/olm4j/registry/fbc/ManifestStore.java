package io.olm4j.registry.fbc;

/** Takes the bulk of a catalog off the loader's hands as it is read. Several threads may call it at once. */
@FunctionalInterface
public interface ManifestStore {

    /** For callers that want only the catalog's structure and faults. */
    ManifestStore NONE = bytes -> new StoredBytes(0, bytes.length);

    StoredBytes add(byte[] bytes);
}
