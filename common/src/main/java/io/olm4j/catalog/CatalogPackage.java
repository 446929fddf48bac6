package io.olm4j.catalog;

import java.util.Collections;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A package and its channels by name. */
public record CatalogPackage(
        String name, String defaultChannel, @Nullable String deprecation, SortedMap<String, CatalogChannel> channels) {
    public CatalogPackage {
        channels = Collections.unmodifiableSortedMap(new TreeMap<>(channels));
    }
}
