package io.olm4j.image;

import com.fasterxml.jackson.databind.JsonNode;
import io.olm4j.image.ImageException.Kind;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpHeaders;
import java.time.Duration;
import java.util.Optional;

/**
 * A registry's answer.
 *
 * @param uri who gave it, after redirects
 */
public record RegistryReply(URI uri, int status, HttpHeaders headers, InputStream body) implements Closeable {
    private static final int MAX_DOCUMENT_BYTES = 4 << 20;
    private static final int MAX_ERROR_BYTES = 8192;
    private static final int MAX_EXPLANATION_LENGTH = 300;

    public boolean succeeded() {
        return status / 100 == 2;
    }

    /** Fails, in the registry's own words where it gave any, unless the request succeeded. */
    public void requireSuccess() throws IOException {
        if (succeeded()) {
            return;
        }
        Kind kind = switch (status) {
            case 401, 403 -> Kind.DENIED;
            case 404 -> Kind.NOT_FOUND;
            case 408, 429 -> Kind.UNREACHABLE;
            default -> status >= 500 ? Kind.UNREACHABLE : Kind.INVALID;
        };
        Duration pause = RetryAfter.askedBy(this);
        if (kind == Kind.UNREACHABLE && pause.isPositive()) {
            throw ImageException.busy(uri.getHost() + " answered HTTP " + status + explanation(), pause);
        }
        String advice = kind == Kind.DENIED ? "; check the name and the credentials" : "";
        throw new ImageException(kind, uri.getHost() + " answered HTTP " + status + explanation() + advice);
    }

    /** Where the {@code Location} header points, if there is one. */
    public Optional<URI> location() throws ImageException {
        try {
            return headers.firstValue("Location").map(uri::resolve);
        } catch (IllegalArgumentException e) {
            throw ImageException.invalid(uri.getHost() + " answered with a malformed Location");
        }
    }

    /** The body of a successful answer that is a manifest, a configuration or a token. */
    byte[] document() throws IOException {
        requireSuccess();
        byte[] bytes = body.readNBytes(MAX_DOCUMENT_BYTES + 1);
        if (bytes.length > MAX_DOCUMENT_BYTES) {
            throw ImageException.tooLarge(uri.getPath() + " is larger than the limit of 4 MiB");
        }
        return bytes;
    }

    @Override
    public void close() throws IOException {
        body.close();
    }

    private String explanation() throws IOException {
        try {
            JsonNode error = JsonObjects.parse(body.readNBytes(MAX_ERROR_BYTES), "the error")
                    .at("/errors/0");
            String text = error.path("message").asText(error.path("code").asText(""));
            return text.isEmpty()
                    ? ""
                    : " (" + text.substring(0, Math.min(text.length(), MAX_EXPLANATION_LENGTH)) + ")";
        } catch (ImageException e) {
            return "";
        }
    }
}
