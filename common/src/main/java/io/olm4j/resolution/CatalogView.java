package io.olm4j.resolution;

import io.olm4j.catalog.CatalogKey;
import io.olm4j.document.Printable;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A catalog that a namespace can see.
 *
 * @param index its last good content; null if it has never been read
 * @param problem why it has not been read
 */
public record CatalogView(
        CatalogKey key, int priority, @Nullable CatalogIndex index, String problem) {

    /** Why the catalog, which has the package, does not serve it. */
    Optional<String> leftOutClause(String packageName) {
        return Optional.ofNullable(index)
                .map(read -> read.content().leftOut().get(packageName))
                .map(cause -> "CatalogSource %s must be corrected, since it leaves out package %s: %s"
                        .formatted(key, packageName, Printable.line(cause)));
    }

    String unreadClause() {
        return "error using catalogsource " + key + ": " + problem;
    }
}
