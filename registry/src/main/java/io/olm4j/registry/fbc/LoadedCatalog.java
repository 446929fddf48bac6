package io.olm4j.registry.fbc;

import java.util.List;
import java.util.SortedMap;

/**
 * What a load has found.
 *
 * @param packages those without a fault
 * @param faults all of them, by file and line
 * @param digest identifies the files as they were read; see {@link CatalogFiles#digest}
 */
public record LoadedCatalog(
        SortedMap<String, CatalogPackage> packages,
        List<CustomDocument> custom,
        List<CatalogFault> faults,
        String digest) {}
