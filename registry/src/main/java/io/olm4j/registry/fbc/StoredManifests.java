package io.olm4j.registry.fbc;

import java.util.List;

/**
 * A bundle's manifests in a {@link ManifestStore}. Each is JSON text made of one or more blobs in a row.
 *
 * @param csv the ClusterServiceVersion, or no blobs
 */
public record StoredManifests(List<StoredBytes> csv, List<List<StoredBytes>> objects) {}
