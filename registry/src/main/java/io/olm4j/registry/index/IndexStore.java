package io.olm4j.registry.index;

import io.olm4j.registry.fbc.ManifestStore;
import io.olm4j.registry.fbc.StoredBytes;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;

/** An index being written, in blocks of equal size. A failure to write is an {@link UncheckedIOException}. */
abstract class IndexStore implements ManifestStore {
    static final int BLOCK = 64 << 10;

    private final ByteBuffer block = ByteBuffer.allocate(BLOCK);
    private long size;

    @Override
    public final synchronized StoredBytes add(byte[] bytes) {
        for (int done = 0; done < bytes.length; ) {
            int count = Math.min(block.remaining(), bytes.length - done);
            block.put(bytes, done, count);
            done += count;
            if (!block.hasRemaining()) {
                flush();
            }
        }
        size += bytes.length;
        return new StoredBytes(size - bytes.length, bytes.length);
    }

    final synchronized IndexBytes finish(StoredBytes table, String digest) {
        flush();
        try {
            return seal(table, digest);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Takes the next block. Only the last may be short. */
    abstract void write(ByteBuffer next) throws IOException;

    abstract IndexBytes seal(StoredBytes table, String digest) throws IOException;

    private void flush() {
        try {
            write(block.flip());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            block.clear();
        }
    }
}
