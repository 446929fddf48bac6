package io.olm4j.image;

import java.io.IOException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A failed pull or push. The message is one line, fit for a status or a terminal. */
public final class ImageException extends IOException {
    private static final long serialVersionUID = 1L;

    /** What went wrong, which decides whether to retry, to try another way or to stop. */
    public enum Kind {
        /** No answer, a broken one, or a server error: it may pass. */
        UNREACHABLE,
        /** The registry's certificate is not trusted, or it does not speak TLS. */
        UNTRUSTED,
        /** The registry accepted none of the credentials. */
        DENIED,
        NOT_FOUND,
        /** An address was not contacted, because the {@link UriGuard} objected or it would have dropped TLS. */
        REFUSED,
        INVALID,
        TOO_LARGE
    }

    private final Kind kind;
    private Duration retryAfter = Duration.ZERO;

    public ImageException(Kind kind, String message) {
        this(kind, message, null);
    }

    public ImageException(Kind kind, String message, @Nullable Throwable cause) {
        // Registries and layers supply parts of the message.
        super(message.replaceAll("\\p{Cc}+", " "), cause);
        this.kind = kind;
    }

    public static ImageException invalid(String message) {
        return new ImageException(Kind.INVALID, message);
    }

    static ImageException tooLarge(String message) {
        return new ImageException(Kind.TOO_LARGE, message);
    }

    /** A failure that passes, but not before the registry's {@code Retry-After}. */
    static ImageException busy(String message, Duration retryAfter) {
        ImageException busy = new ImageException(
                Kind.UNREACHABLE,
                message + ", and asks for a pause of " + Math.ceilDiv(retryAfter.toMillis(), 1000) + " s");
        busy.retryAfter = retryAfter;
        return busy;
    }

    Duration retryAfter() {
        return retryAfter;
    }

    public Kind kind() {
        return kind;
    }

    /** The same failure, with the image's name in front. */
    public ImageException about(ImageReference image) {
        return new ImageException(kind, image + ": " + getMessage(), this);
    }
}
