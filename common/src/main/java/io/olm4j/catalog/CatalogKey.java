package io.olm4j.catalog;

import java.util.Comparator;

/** Names a CatalogSource. */
public record CatalogKey(String namespace, String name) implements Comparable<CatalogKey> {
    private static final Comparator<CatalogKey> ORDER =
            Comparator.comparing(CatalogKey::namespace).thenComparing(CatalogKey::name);

    @Override
    public int compareTo(CatalogKey other) {
        return ORDER.compare(this, other);
    }

    @Override
    public String toString() {
        return namespace + "/" + name;
    }
}
