package io.olm4j.registry.fbc;

import java.util.List;

/** Where a {@link ManifestStore} has put some bytes. */
public record StoredBytes(long offset, int length) {

    public static int totalLength(List<StoredBytes> blobs) {
        int total = 0;
        for (StoredBytes blob : blobs) {
            total += blob.length();
        }
        return total;
    }

    public long end() {
        return offset + length;
    }
}
