package io.olm4j.bundle;

/**
 * Something wrong with a bundle.
 *
 * @param message begins with the path, inside the bundle, of the file or folder
 */
public record BundleFinding(Effect effect, String message) {
    /** What it stands in the way of. */
    public enum Effect {
        UNUSABLE,
        /** A catalog entry would be untrue. Installing goes by the catalog's entry, so it is not affected. */
        NOT_RENDERABLE,
        NOT_INSTALLABLE,
        WARNING
    }
}
