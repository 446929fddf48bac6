package io.olm4j.registry.index;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.olm4j.registry.fbc.StoredBytes;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.OptionalInt;
import java.util.zip.CRC32;
import org.apache.commons.io.function.Uncheck;

/**
 * An index on disk: blobs, of which the last is the table, and then a footer. The footer holds a mark, the format, the
 * table's place, the digest of the catalog's files, and the CRC-32 of everything before it.
 */
final class IndexFile extends IndexStore {
    /** Changes with the layout, and with anything else that would make the same files give other answers. */
    static final int FORMAT = 1;

    private static final byte[] MARK = "olm4jidx".getBytes(US_ASCII);
    private static final int DIGEST_BYTES = 32;
    private static final int FOOTER_BYTES = MARK.length + Long.BYTES + DIGEST_BYTES + 3 * Integer.BYTES;

    private final FileChannel channel;
    private final CRC32 checksum = new CRC32();

    IndexFile(FileChannel channel) {
        this.channel = channel;
    }

    /**
     * Opens an index that is whole. Whether it is also current is for the caller to judge, by its digest.
     *
     * @param vouchedBundleCount from a true {@link IndexStamp}, with which only the list of packages is read for now
     * @throws IOException with the reason why the file cannot be used
     */
    static CatalogIndex open(Path file, OptionalInt vouchedBundleCount) throws IOException {
        if (!Files.isRegularFile(file) || Files.size(file) < FOOTER_BYTES) {
            throw new IOException("it is cut short or not an olm4j index");
        }
        try (FileChannel channel = FileChannel.open(file)) {
            IndexBytes bytes = IndexBytes.map(channel);
            ByteBuffer footer =
                    ByteBuffer.wrap(bytes.copy(new StoredBytes(channel.size() - FOOTER_BYTES, FOOTER_BYTES)));
            if (!Arrays.equals(take(footer, MARK.length), MARK)) {
                throw new IOException("it is cut short or not an olm4j index");
            }
            if (footer.getInt() != FORMAT) {
                throw new IOException("another version of olm4j wrote it");
            }
            StoredBytes table = new StoredBytes(footer.getLong(), footer.getInt());
            String digest = HexFormat.of().formatHex(take(footer, DIGEST_BYTES));
            if (vouchedBundleCount.isPresent()) {
                return new CatalogIndex(
                        bytes,
                        IndexTable.decodePackages(bytes.stream(table)),
                        vouchedBundleCount.getAsInt(),
                        () -> Uncheck.get(() -> IndexTable.decode(bytes.copy(table))),
                        digest);
            }
            if (footer.getInt() != checksum(channel, channel.size() - Integer.BYTES)) {
                throw new IOException("its checksum is wrong");
            }
            return new CatalogIndex(bytes, IndexTable.decode(bytes.copy(table)), digest);
        }
    }

    @Override
    void write(ByteBuffer next) throws IOException {
        checksum.update(next.duplicate());
        while (next.hasRemaining()) {
            channel.write(next);
        }
    }

    @Override
    IndexBytes seal(StoredBytes table, String digest) throws IOException {
        write(ByteBuffer.allocate(FOOTER_BYTES)
                .put(MARK)
                .putInt(FORMAT)
                .putLong(table.offset())
                .putInt(table.length())
                .put(HexFormat.of().parseHex(digest))
                .flip());
        write(ByteBuffer.allocate(Integer.BYTES)
                .putInt((int) checksum.getValue())
                .flip());
        return IndexBytes.map(channel);
    }

    /** Reads rather than maps, so that pages nobody asks for do not become resident. */
    private static int checksum(FileChannel channel, long length) throws IOException {
        CRC32 checksum = new CRC32();
        ByteBuffer buffer = ByteBuffer.allocateDirect(BLOCK);
        for (long done = 0; done < length; done += buffer.limit()) {
            if (channel.read(buffer.clear().limit((int) Math.min(BLOCK, length - done)), done) < 0) {
                throw new IOException("it is cut short");
            }
            checksum.update(buffer.flip());
        }
        return (int) checksum.getValue();
    }

    private static byte[] take(ByteBuffer buffer, int length) {
        byte[] bytes = new byte[length];
        buffer.get(bytes);
        return bytes;
    }
}
