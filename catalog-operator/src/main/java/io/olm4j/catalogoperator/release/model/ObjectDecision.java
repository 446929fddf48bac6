package io.olm4j.catalogoperator.release.model;

import io.olm4j.api.release.Fingerprints;
import io.olm4j.api.release.Ownership;

/** What a release does about one object of its bundle. */
public sealed interface ObjectDecision {
    /** It does not exist yet. */
    record Create(Ownership ownership) implements ObjectDecision {}

    /** The bundle's values are merged into it. */
    record Merge(Ownership ownership, Fingerprints base) implements ObjectDecision {}

    /** Its content stays as it is. Unless it is found, it is marked as this release's too. */
    record Keep(Ownership ownership, Fingerprints base) implements ObjectDecision {}

    /** It was deleted with somebody's data in it, and the bundle's content must not pass for that. */
    record LeaveMissing() implements ObjectDecision {}

    /** It is somebody else's. The message names them. */
    record Clash(String message) implements ObjectDecision {}
}
