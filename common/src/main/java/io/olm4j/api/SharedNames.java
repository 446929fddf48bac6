package io.olm4j.api;

import com.google.common.collect.Interner;
import com.google.common.collect.Interners;

/** One instance of each name, since thousands of cached objects have the same few. */
public final class SharedNames {
    /** A native image never frees what {@link String#intern} has seen. */
    private static final Interner<String> NAMES = Interners.newWeakInterner();

    private SharedNames() {}

    public static String of(String name) {
        return NAMES.intern(name);
    }
}
