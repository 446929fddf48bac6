package io.olm4j.api.release;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import io.olm4j.api.WireNames;

/** How a release came by an object. */
public enum Ownership {
    /** It was made for this release, or handed over to it. */
    CREATED("Created"),
    /** It was made for another release too, and goes with the last of them. */
    SHARED("Shared"),
    /** It was there first, or nothing proves otherwise. It is never deleted. */
    FOUND("Found");

    private final String wireName;

    Ownership(String wireName) {
        this.wireName = wireName;
    }

    /** What a later release may write here gives no right to delete. */
    @JsonCreator
    public static Ownership of(String wireName) {
        return WireNames.find(values(), wireName).orElse(FOUND);
    }

    @JsonValue
    @Override
    public String toString() {
        return wireName;
    }
}
