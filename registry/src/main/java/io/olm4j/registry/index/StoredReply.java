package io.olm4j.registry.index;

import com.google.protobuf.MessageLite;
import io.olm4j.registry.fbc.StoredBytes;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The body of one gRPC response, handed out a chunk at a time. Chunks are views of the index, not copies. */
public final class StoredReply {
    /** A gRPC message starts with a flag for compression and its length. */
    public static final int PREFIX_BYTES = 5;

    /** The most that {@link #next} hands out at a time. */
    public static final int CHUNK_BYTES = IndexStore.BLOCK;

    private final IndexBytes bytes;
    private final List<StoredBytes> blobs;
    private @Nullable ByteBuffer prefix;
    private int blob;
    private int sent;

    private StoredReply(IndexBytes bytes, @Nullable ByteBuffer prefix, List<StoredBytes> blobs) {
        this.bytes = bytes;
        this.prefix = prefix;
        this.blobs = blobs;
    }

    /** A stream of small messages that are not in the index. */
    public static StoredReply of(Stream<? extends MessageLite> messages) {
        ByteArrayOutputStream encoded = new ByteArrayOutputStream();
        messages.forEachOrdered(message -> {
            encoded.writeBytes(messagePrefix(message.getSerializedSize()));
            encoded.writeBytes(message.toByteArray());
        });
        ByteBuffer body = ByteBuffer.wrap(encoded.toByteArray());
        return ofStream(
                (offset, length) -> body.slice((int) offset, length), List.of(new StoredBytes(0, body.capacity())));
    }

    static StoredReply ofStream(IndexBytes bytes, List<StoredBytes> prefixedMessages) {
        return new StoredReply(bytes, null, prefixedMessages);
    }

    static StoredReply ofMessage(IndexBytes bytes, List<StoredBytes> fields) {
        return new StoredReply(bytes, ByteBuffer.wrap(messagePrefix(StoredBytes.totalLength(fields))), fields);
    }

    static byte[] messagePrefix(int length) {
        return ByteBuffer.allocate(PREFIX_BYTES).put((byte) 0).putInt(length).array();
    }

    /** The next chunk, or null at the end. */
    public @Nullable ByteBuffer next() {
        ByteBuffer first = prefix;
        if (first != null) {
            prefix = null;
            return first;
        }
        for (; blob < blobs.size(); blob++, sent = 0) {
            StoredBytes current = blobs.get(blob);
            if (sent < current.length()) {
                ByteBuffer chunk = bytes.read(current.offset() + sent, Math.min(current.length() - sent, CHUNK_BYTES));
                sent += chunk.remaining();
                return chunk;
            }
        }
        return null;
    }
}
