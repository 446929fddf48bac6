package io.olm4j.catalog;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A channel and its entries, in the order of their names. */
public record CatalogChannel(String name, @Nullable String deprecation, List<CatalogEntry> entries) {
    public CatalogChannel {
        entries = List.copyOf(entries);
    }
}
