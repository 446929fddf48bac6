package io.olm4j.catalogoperator.resolution;

import io.olm4j.catalogoperator.catalog.model.CatalogKey;
import org.jspecify.annotations.Nullable;

/**
 * A catalog that a namespace can see.
 *
 * @param index its last good content; null if it has never been read
 * @param problem why it has not been read
 */
public record CatalogView(
        CatalogKey key, int priority, @Nullable CatalogIndex index, String problem) {

    String unreadClause() {
        return "error using catalogsource " + key + ": " + problem;
    }
}
