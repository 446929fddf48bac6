package io.olm4j.resolution.cel;

/** A rule does not compile, or costs too much to evaluate. */
public final class CelException extends RuntimeException {

    private static final long serialVersionUID = 1L;

    CelException(String message) {
        super(message, null, false, false);
    }
}
