package io.olm4j.resolution;

/** A bundle's property cannot be understood. */
final class InvalidPropertyException extends RuntimeException {

    private static final long serialVersionUID = 1L;

    InvalidPropertyException(String message) {
        super(message);
    }
}
