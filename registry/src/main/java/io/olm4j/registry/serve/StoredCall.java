package io.olm4j.registry.serve;

import static io.olm4j.registry.index.StoredReply.PREFIX_BYTES;

import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.netty.buffer.Unpooled;
import io.olm4j.registry.index.NotFoundException;
import io.olm4j.registry.index.StoredReply;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.net.URLEncoder;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.function.Function;

/**
 * One gRPC call whose reply is already encoded. It is written only as fast as the client reads, so a client that stops
 * costs little more than a position in its reply.
 */
final class StoredCall {
    private static final int LARGEST_REQUEST = 64 << 10;

    private final HttpServerResponse response;
    private final Buffer body = Buffer.buffer();
    private final Context eventLoop = Vertx.currentContext();

    private StoredCall(HttpServerResponse response) {
        this.response = response;
    }

    /** The query gets the request's one message. */
    static void answer(HttpServerRequest request, Function<InputStream, StoredReply> query) {
        StoredCall call = new StoredCall(
                request.response().setChunked(true).putHeader(HttpHeaders.CONTENT_TYPE, "application/grpc"));
        request.handler(call::receive).endHandler(_ -> call.reply(query)).resume();
    }

    static void refuse(HttpServerRequest request, Status status) {
        answer(request, _ -> {
            throw status.asRuntimeException();
        });
    }

    private void receive(Buffer more) {
        if (body.length() + more.length() > LARGEST_REQUEST) {
            fail(Status.RESOURCE_EXHAUSTED.withDescription("the request is larger than the limit of 64 KiB"));
        } else {
            body.appendBuffer(more);
        }
    }

    private void reply(Function<InputStream, StoredReply> query) {
        try {
            send(query.apply(message()));
        } catch (NotFoundException miss) {
            fail(Replies.statusOf(miss));
        } catch (StatusRuntimeException refusal) {
            fail(refusal.getStatus());
        }
    }

    private InputStream message() {
        int length = body.length() - PREFIX_BYTES;
        if (length < 0 || body.getInt(1) != length) {
            throw Status.INTERNAL
                    .withDescription("the request must hold exactly one message")
                    .asRuntimeException();
        }
        if (body.getByte(0) != 0) {
            throw Status.UNIMPLEMENTED
                    .withDescription("compressed requests are not supported")
                    .asRuntimeException();
        }
        return new ByteArrayInputStream(body.getBytes(), PREFIX_BYTES, length);
    }

    @SuppressWarnings("deprecation") // Vert.x 4 has no other way to send memory without copying it
    private void send(StoredReply reply) {
        while (isOpen()) {
            ByteBuffer chunk = reply.next();
            if (chunk == null) {
                response.putTrailer("grpc-status", "0").end();
                return;
            }
            // Waiting for each chunk, not for a full queue, also gives other calls their turn on the event loop.
            Future<Void> written = response.write(Buffer.buffer(Unpooled.wrappedBuffer(chunk)));
            if (chunk.remaining() >= StoredReply.CHUNK_BYTES || response.writeQueueFull()) {
                written.onSuccess(_ -> eventLoop.runOnContext(_ -> send(reply)));
                return;
            }
        }
    }

    private void fail(Status status) {
        if (isOpen()) {
            String message = URLEncoder.encode(String.valueOf(status.getDescription()), StandardCharsets.UTF_8);
            response.putHeader("grpc-status", Integer.toString(status.getCode().value()))
                    .putHeader("grpc-message", message.replace("+", "%20"))
                    .end();
        }
    }

    private boolean isOpen() {
        return !response.ended() && !response.closed();
    }
}
