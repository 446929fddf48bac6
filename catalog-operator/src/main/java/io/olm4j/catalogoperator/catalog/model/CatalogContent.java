package io.olm4j.catalogoperator.catalog.model;

import java.util.Collections;
import java.util.SortedMap;
import java.util.TreeMap;

/** One complete reading of a catalog: its packages by name. */
public record CatalogContent(SortedMap<String, CatalogPackage> packages) {
    public CatalogContent {
        packages = Collections.unmodifiableSortedMap(new TreeMap<>(packages));
    }
}
