package io.olm4j.controller;

/** A request that the API server refused or never answered. The message is the server's own. */
public final class ApiException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int code;
    private final String reason;

    public ApiException(int code, String reason, String message) {
        super(message);
        this.code = code;
        this.reason = reason;
    }

    /** The HTTP status, or 0 if there was no answer. */
    public int code() {
        return code;
    }

    /** The server's one-word reason, such as {@code AlreadyExists}. */
    public String reason() {
        return reason;
    }

    public boolean isForbidden() {
        return code == 403;
    }

    public boolean isNotFound() {
        return code == 404;
    }

    /** It breaks a rule of its kind, as does a change of an immutable field. */
    public boolean isInvalid() {
        return code == 422;
    }

    /** The object exists already, or has changed since it was read. */
    public boolean isConflict() {
        return code == 409;
    }

    /** The same request may well succeed later, with nobody's help. */
    public boolean isPassing() {
        return code == 0 || code == 401 || code == 408 || code == 409 || code == 429 || code >= 500;
    }
}
