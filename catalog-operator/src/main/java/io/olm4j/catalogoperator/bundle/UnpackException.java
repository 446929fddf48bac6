package io.olm4j.catalogoperator.bundle;

import static java.util.Objects.requireNonNullElse;

/** An attempt to fetch a bundle has failed. The message is for the Subscription or the plan. */
final class UnpackException extends Exception {
    private static final long serialVersionUID = 1;

    private final String reason;

    private UnpackException(String reason, String message) {
        super(message);
        this.reason = reason;
    }

    /** The bundle could not be had. */
    static UnpackException unavailable(String message) {
        return new UnpackException("BundleUnpackFailed", message);
    }

    /** The bundle was had, but cannot be installed. */
    static UnpackException unusable(String message) {
        return new UnpackException("ErrorPreventedUnpacking", message);
    }

    String reason() {
        return reason;
    }

    @Override
    public String getMessage() {
        return requireNonNullElse(super.getMessage(), reason);
    }
}
