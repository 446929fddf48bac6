package io.olm4j.cli.mirror;

import io.olm4j.image.BlobContent;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/** A part of a file, which one thread reads or writes while others use other parts. */
record FileRegion(FileChannel file, long start, long length) implements BlobContent {
    private static final int BUFFER_BYTES = 1 << 16;

    /** Stops early at the end of the file. */
    @Override
    public void writeTo(OutputStream out) throws IOException {
        ByteBuffer buffer = ByteBuffer.allocate(BUFFER_BYTES);
        long done = 0;
        while (done < length
                && file.read(buffer.clear().limit((int) Math.min(BUFFER_BYTES, length - done)), start + done) > 0) {
            out.write(buffer.array(), 0, buffer.position());
            done += buffer.position();
        }
    }

    OutputStream output() {
        return new OutputStream() {
            private long done;

            @Override
            public void write(int value) throws IOException {
                write(new byte[] {(byte) value});
            }

            @Override
            public void write(byte[] bytes, int offset, int count) throws IOException {
                if (done + count > length) {
                    throw new IOException("a blob is larger than its manifest says");
                }
                ByteBuffer buffer = ByteBuffer.wrap(bytes, offset, count);
                while (buffer.hasRemaining()) {
                    done += file.write(buffer, start + done);
                }
            }
        };
    }
}
