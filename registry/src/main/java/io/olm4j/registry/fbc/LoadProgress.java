package io.olm4j.registry.fbc;

/** Told how far a load has come, by one thread at a time. */
@FunctionalInterface
public interface LoadProgress {
    LoadProgress NONE = (_, _) -> {};

    void advanced(long bytesRead, long totalBytes);
}
