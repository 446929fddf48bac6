package io.olm4j.catalogoperator.catalog.model;

import io.olm4j.catalog.CatalogContent;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a catalog.
 *
 * @param content the last good content, the same instance for as long as it is unchanged; null if never read
 * @param problem why the catalog cannot be read now; null if it can, or if the first attempt is still under way
 * @param healthy whether its spec is valid and its objects exist, whether or not it answers
 * @param images the digests of the pods that the content may have come from
 */
public record CatalogState(
        @Nullable CatalogContent content, @Nullable String problem, boolean healthy, Set<String> images) {}
