package io.olm4j.registry.index;

import com.google.protobuf.CodedInputStream;
import io.olm4j.registry.fbc.StoredBytes;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/** The bytes of a finished index. Any thread may read them. */
@FunctionalInterface
interface IndexBytes {

    /** At least one byte and at most {@code length}, from the offset on. */
    ByteBuffer read(long offset, int length);

    default byte[] copy(StoredBytes blob) {
        ByteBuffer copy = ByteBuffer.allocate(blob.length());
        while (copy.hasRemaining()) {
            copy.put(read(blob.offset() + copy.position(), copy.remaining()));
        }
        return copy.array();
    }

    /** Touches only the pages that are read. */
    default CodedInputStream stream(StoredBytes blob) {
        ByteBuffer mapped = read(blob.offset(), blob.length());
        return mapped.remaining() == blob.length()
                ? CodedInputStream.newInstance(mapped)
                : CodedInputStream.newInstance(copy(blob));
    }

    /** Maps the file, in windows because one mapping ends at 2 GiB. The mapping outlives the channel. */
    static IndexBytes map(FileChannel file) throws IOException {
        long window = 1L << 30;
        long size = file.size();
        ByteBuffer[] windows = new ByteBuffer[(int) Math.ceilDiv(size, window)];
        for (int i = 0; i < windows.length; i++) {
            windows[i] = file.map(FileChannel.MapMode.READ_ONLY, i * window, Math.min(window, size - i * window));
        }
        return (offset, length) -> {
            ByteBuffer mapped = windows[(int) (offset / window)];
            int start = (int) (offset % window);
            return mapped.slice(start, Math.min(length, mapped.capacity() - start));
        };
    }
}
