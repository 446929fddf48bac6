package io.olm4j.registry.fbc;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.function.LongConsumer;
import java.util.zip.CRC32;

/**
 * A stream that sums up what is read through it, as SHA-256 over the CRC-32 of each block. That notices edits several
 * times faster than SHA-256 over every byte. It is no defence against forgery, which whoever writes the files does not
 * need.
 */
final class FingerprintingStream extends InputStream {
    private static final int BLOCK = 64 << 10;

    private final InputStream in;
    private final LongConsumer onRead;
    private final MessageDigest blocks = sha256();
    private final CRC32 block = new CRC32();
    private int inBlock;

    FingerprintingStream(InputStream in, LongConsumer onRead) {
        this.in = in;
        this.onRead = onRead;
    }

    static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
        int count = in.read(bytes, offset, Math.min(length, BLOCK - inBlock));
        if (count > 0) {
            block.update(bytes, offset, count);
            inBlock += count;
            if (inBlock == BLOCK) {
                endBlock();
            }
            onRead.accept(count);
        }
        return count;
    }

    @Override
    public int available() throws IOException {
        return in.available();
    }

    @Override
    public void close() throws IOException {
        in.close();
    }

    /** Reads what is left, for the sake of the sum alone. */
    static void drain(InputStream in) throws IOException {
        byte[] discarded = new byte[BLOCK];
        int count;
        do {
            count = in.read(discarded);
        } while (count >= 0);
    }

    byte[] finish() {
        endBlock();
        return blocks.digest();
    }

    private void endBlock() {
        blocks.update(ByteBuffer.allocate(Long.BYTES)
                .putInt(inBlock)
                .putInt((int) block.getValue())
                .array());
        block.reset();
        inBlock = 0;
    }
}
