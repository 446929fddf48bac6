package io.olm4j.controller;

import java.time.Duration;

/** When a key is to be reconciled again, if no change wakes it first. */
public sealed interface Requeue {
    /** At the next periodic resync. */
    Requeue RESYNC = new Resync();

    /** Never: the object is gone and nothing of it is left. */
    Requeue NEVER = new Never();

    static Requeue after(Duration delay) {
        return new After(delay);
    }

    record Resync() implements Requeue {}

    record Never() implements Requeue {}

    record After(Duration delay) implements Requeue {}
}
