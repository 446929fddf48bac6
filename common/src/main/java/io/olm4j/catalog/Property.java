package io.olm4j.catalog;

import java.util.Set;

/** A bundle's property, with its value as JSON text. */
public record Property(String type, String value) {
    private static final Set<String> FOR_DISPLAY = Set.of("olm.bundle.object", "olm.csv.metadata");

    /** Properties of these types are large, and mean nothing to resolution. */
    public static boolean isForDisplay(String type) {
        return FOR_DISPLAY.contains(type);
    }
}
