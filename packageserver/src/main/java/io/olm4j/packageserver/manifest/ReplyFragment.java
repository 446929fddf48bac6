package io.olm4j.packageserver.manifest;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.Deflater;
import org.jspecify.annotations.Nullable;

/** A piece of a reply that many replies can share. Nobody may change its arrays. */
public final class ReplyFragment {
    private final byte[] bytes;
    private volatile @Nullable Deflated deflated;

    /**
     * Deflate blocks that end on a byte and refer to nothing before them, so they fit anywhere in a gzip stream.
     *
     * @param crc the CRC-32 of the plain bytes
     */
    public record Deflated(ReplyFragment blocks, int crc) {}

    private ReplyFragment(byte[] bytes) {
        this.bytes = bytes;
    }

    public static ReplyFragment of(byte[] bytes) {
        return new ReplyFragment(bytes);
    }

    public static ReplyFragment of(String text) {
        return new ReplyFragment(text.getBytes(StandardCharsets.UTF_8));
    }

    public static byte[] join(List<ReplyFragment> fragments) {
        ByteArrayOutputStream joined = new ByteArrayOutputStream();
        fragments.forEach(fragment -> joined.writeBytes(fragment.bytes));
        return joined.toByteArray();
    }

    public byte[] bytes() {
        return bytes;
    }

    /** Compressed at the first call, and kept. */
    public Deflated deflated() {
        Deflated known = deflated;
        if (known == null) {
            CRC32 crc = new CRC32();
            crc.update(bytes);
            known = new Deflated(of(deflate()), (int) crc.getValue());
            deflated = known;
        }
        return known;
    }

    private byte[] deflate() {
        ByteArrayOutputStream blocks = new ByteArrayOutputStream();
        try (Deflater deflater = new Deflater(Deflater.DEFAULT_COMPRESSION, true)) {
            deflater.setInput(bytes);
            byte[] buffer = new byte[8192];
            int length = buffer.length;
            while (length == buffer.length) {
                length = deflater.deflate(buffer, 0, buffer.length, Deflater.SYNC_FLUSH);
                blocks.write(buffer, 0, length);
            }
        }
        return blocks.toByteArray();
    }
}
