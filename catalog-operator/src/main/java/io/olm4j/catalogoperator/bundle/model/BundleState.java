package io.olm4j.catalogoperator.bundle.model;

/** How far a bundle has been fetched. */
public sealed interface BundleState {
    /** The first attempt is under way. */
    record Pending(String message) implements BundleState {}

    /**
     * The latest attempt failed; another follows.
     *
     * @param reason the reason for the Subscription's {@code BundleUnpackFailed} condition
     */
    record Failed(String reason, String message) implements BundleState {}

    /** The manifests are at hand. */
    record Ready(UnpackedBundle bundle) implements BundleState {}
}
