package io.olm4j.packageserver.api;

import io.olm4j.packageserver.manifest.ReplyFragment;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** The ways to answer a request. Each future completes when the reply has been handed over. */
public final class HttpReplies {
    private HttpReplies() {}

    /** Gives the reply an entity tag, and answers 304 if the client has that one already. */
    public static boolean notModified(HttpServerRequest request, String tag) {
        request.response().putHeader("ETag", tag);
        boolean held = elements(request, "If-None-Match")
                .anyMatch(given -> given.equals("*") || strong(given).equals(strong(tag)));
        if (held) {
            request.response().setStatusCode(304).end();
        }
        return held;
    }

    public static Future<Void> whole(HttpServerRequest request, String mediaType, byte[] body) {
        request.response().putHeader("Content-Type", mediaType).end(Buffer.buffer(body));
        return Future.succeededFuture();
    }

    /**
     * Sends a long body.
     *
     * @param shared whether it is mostly fragments that outlive the reply, and so are worth compressing
     */
    public static Future<Void> inParts(
            HttpServerRequest request, String mediaType, Stream<List<ReplyFragment>> parts, boolean shared) {
        HttpServerResponse response = request.response().setChunked(true).putHeader("Content-Type", mediaType);
        boolean compress = shared
                && elements(request, "Accept-Encoding")
                        .anyMatch(coding -> coding.matches("gzip(?!.*q=0\\.?0*$)(;.*)?"));
        if (compress) {
            response.putHeader("Content-Encoding", "gzip");
        }
        PacedWriter.widen(request.connection());
        return PacedWriter.write(response, compress ? GzipFragments.encode(parts) : parts)
                .onSuccess(_ -> response.end());
    }

    /** The comma-separated elements of every header of a name. */
    public static Stream<String> elements(HttpServerRequest request, String header) {
        return request.headers().getAll(header).stream()
                .flatMap(value -> Arrays.stream(value.split(",", -1)))
                .map(String::strip)
                .filter(element -> !element.isEmpty());
    }

    private static String strong(String tag) {
        return tag.startsWith("W/") ? tag.substring(2) : tag;
    }
}
