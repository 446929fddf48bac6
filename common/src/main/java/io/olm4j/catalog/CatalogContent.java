package io.olm4j.catalog;

import java.util.Collections;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * One complete reading of a catalog.
 *
 * @param leftOut why each package is not served that the catalog's files hold too
 */
public record CatalogContent(SortedMap<String, CatalogPackage> packages, SortedMap<String, String> leftOut) {
    public CatalogContent {
        packages = Collections.unmodifiableSortedMap(new TreeMap<>(packages));
        leftOut = Collections.unmodifiableSortedMap(new TreeMap<>(leftOut));
    }

    public CatalogContent(SortedMap<String, CatalogPackage> packages) {
        this(packages, new TreeMap<>());
    }
}
