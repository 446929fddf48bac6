package io.olm4j.document;

import java.util.concurrent.atomic.AtomicLong;

/** What aliases may add to all the documents of one run together. Several threads may spend it. */
public final class AliasBudget {
    private static final long CHARACTERS = 16 << 20;

    /** What a value is taken to cost besides its text. */
    private static final int PER_VALUE = 8;

    private final AtomicLong spent = new AtomicLong();

    void spend(int values, long characters) {
        if (spent.addAndGet(characters + (long) PER_VALUE * values) > CHARACTERS) {
            throw new IllegalArgumentException(
                    "the input grows by more than the limit of " + (CHARACTERS >> 20) + " MiB");
        }
    }
}
