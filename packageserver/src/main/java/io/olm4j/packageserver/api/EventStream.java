package io.olm4j.packageserver.api;

import io.olm4j.packageserver.manifest.ReplyFragment;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.core.http.ServerWebSocket;
import io.vertx.ext.web.RoutingContext;
import java.util.List;
import java.util.stream.Stream;

/** An open-ended reply of JSON events. Go clients read it as one body; browsers and fabric8 ask for a WebSocket. */
public sealed interface EventStream {

    /** Such a request must be paused until it is answered, since one that has been read cannot be upgraded. */
    static boolean wantsWebSocket(HttpServerRequest request) {
        return "websocket".equalsIgnoreCase(request.getHeader("Upgrade"));
    }

    static Future<EventStream> open(RoutingContext context) {
        if (wantsWebSocket(context.request())) {
            return context.request().toWebSocket().map(Socket::new);
        }
        // The headers go out at once, since a client waits for them and the first event may be hours away.
        context.response()
                .setChunked(true)
                .putHeader("Content-Type", "application/json")
                .write(Buffer.buffer());
        return Future.succeededFuture(new Body(context));
    }

    /** Sends no faster than the client reads. The next call must wait for this one to complete. */
    Future<Void> send(Stream<List<ReplyFragment>> events);

    /** Runs the action when either side has ended the stream, which may have happened already. */
    void whenOver(Runnable action);

    void end();

    /** Events as lines of the body. */
    record Body(RoutingContext context) implements EventStream {
        @Override
        public Future<Void> send(Stream<List<ReplyFragment>> events) {
            return PacedWriter.write(context.response(), events);
        }

        @Override
        public void whenOver(Runnable action) {
            if (context.response().closed()) {
                action.run();
            } else {
                context.addEndHandler(_ -> action.run());
            }
        }

        @Override
        public void end() {
            HttpServerResponse response = context.response();
            if (!response.closed() && !response.ended()) {
                response.end();
            }
        }
    }

    /** Events as messages. */
    record Socket(ServerWebSocket socket) implements EventStream {
        @Override
        public Future<Void> send(Stream<List<ReplyFragment>> events) {
            return PacedWriter.write(socket, events);
        }

        @Override
        public void whenOver(Runnable action) {
            if (socket.isClosed()) {
                action.run();
            } else {
                socket.exceptionHandler(_ -> end()).closeHandler(_ -> action.run());
            }
        }

        @Override
        public void end() {
            socket.close();
        }
    }
}
