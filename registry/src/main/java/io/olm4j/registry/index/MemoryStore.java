package io.olm4j.registry.index;

import io.olm4j.registry.fbc.StoredBytes;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.DataFormatException;
import java.util.zip.Deflater;
import java.util.zip.Inflater;

/** The last resort when no directory is writable. Compressed, manifests take about a fifth of their size. */
final class MemoryStore extends IndexStore {
    private final List<byte[]> blocks = new ArrayList<>();

    @Override
    void write(ByteBuffer next) {
        byte[] packed = new byte[BLOCK + BLOCK / 8];
        try (Deflater deflater = new Deflater(Deflater.BEST_SPEED)) {
            deflater.setInput(next);
            deflater.finish();
            int length = 0;
            while (!deflater.finished()) {
                length += deflater.deflate(packed, length, packed.length - length);
            }
            blocks.add(Arrays.copyOf(packed, length));
        }
    }

    @Override
    IndexBytes seal(StoredBytes table, String digest) {
        return (offset, length) -> {
            int start = (int) (offset % BLOCK);
            byte[] block = new byte[(int) Math.min(BLOCK, (long) start + length)];
            try (Inflater inflater = new Inflater()) {
                inflater.setInput(blocks.get((int) (offset / BLOCK)));
                return ByteBuffer.wrap(block, start, inflater.inflate(block) - start)
                        .slice();
            } catch (DataFormatException e) {
                throw new IllegalStateException(e);
            }
        };
    }
}
