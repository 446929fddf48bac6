package io.olm4j.packageserver.api;

import io.netty.buffer.Unpooled;
import io.olm4j.packageserver.manifest.ReplyFragment;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpConnection;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.core.http.ServerWebSocket;
import io.vertx.core.net.impl.ConnectionBase;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Writes parts of a reply only as fast as the client reads, so that a slow client holds little memory. A write
 * completes when its last part has left, and never if the client leaves first.
 *
 * <p>Each batch waits for the one before it. Waiting for a drain event instead would rest on Vert.x's idea of whether
 * an HTTP/2 stream is writable, which it toggles on each event rather than reads.
 */
final class PacedWriter {
    private static final int BATCH_BYTES = 256 << 10;

    /** With the default of 64 KiB, a list spends a fifth of its CPU on stopping and starting. */
    private static final int CONNECTION_BUFFER_BYTES = 2 * BATCH_BYTES;

    private final BooleanSupplier open;
    private final BooleanSupplier more;
    private final Supplier<Future<Void>> writeNext;
    private final Context loop = Vertx.currentContext();
    private final Promise<Void> written = Promise.promise();

    private PacedWriter(BooleanSupplier open, BooleanSupplier more, Supplier<Future<Void>> writeNext) {
        this.open = open;
        this.more = more;
        this.writeNext = writeNext;
    }

    /** Vert.x has no public way to do this for HTTP/2. */
    static void widen(HttpConnection connection) {
        if (connection instanceof ConnectionBase base) {
            base.doSetWriteQueueMaxSize(CONNECTION_BUFFER_BYTES);
        }
    }

    static Future<Void> write(HttpServerResponse response, Stream<List<ReplyFragment>> parts) {
        Iterator<List<ReplyFragment>> rest = parts.iterator();
        return new PacedWriter(
                        () -> !response.closed() && !response.ended(),
                        rest::hasNext,
                        () -> response.write(nextBatch(rest)))
                .resume();
    }

    /** Each part is one text message. */
    static Future<Void> write(ServerWebSocket socket, Stream<List<ReplyFragment>> parts) {
        Iterator<List<ReplyFragment>> rest = parts.iterator();
        return new PacedWriter(
                        () -> !socket.isClosed(),
                        rest::hasNext,
                        () -> socket.writeTextMessage(
                                new String(ReplyFragment.join(rest.next()), StandardCharsets.UTF_8)))
                .resume();
    }

    private Future<Void> resume() {
        try {
            if (open.getAsBoolean()) {
                if (more.getAsBoolean()) {
                    // Not at once: a write may complete from inside a flush.
                    writeNext.get().onSuccess(_ -> loop.runOnContext(_ -> resume()));
                } else {
                    written.complete();
                }
            }
        } catch (RuntimeException e) {
            written.tryFail(e);
        }
        return written.future();
    }

    @SuppressWarnings("deprecation") // The only way to a Buffer that shares its bytes.
    private static Buffer nextBatch(Iterator<List<ReplyFragment>> parts) {
        List<byte[]> batch = new ArrayList<>();
        for (int size = 0; size < BATCH_BYTES && parts.hasNext(); ) {
            for (ReplyFragment fragment : parts.next()) {
                batch.add(fragment.bytes());
                size += fragment.bytes().length;
            }
        }
        return Buffer.buffer(Unpooled.wrappedBuffer(batch.toArray(byte[][]::new)));
    }
}
