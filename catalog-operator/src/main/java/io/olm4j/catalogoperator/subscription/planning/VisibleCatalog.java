package io.olm4j.catalogoperator.subscription.planning;

import io.olm4j.catalog.CatalogKey;
import io.olm4j.resolution.CatalogView;

/**
 * A CatalogSource in view of a namespace.
 *
 * @param tried false from this process's start until its first attempt at the catalog has ended
 * @param refused whether a policy refuses its image, so that it counts as unread
 */
public record VisibleCatalog(CatalogView view, String uid, boolean healthy, boolean tried, boolean refused) {

    public CatalogKey key() {
        return view.key();
    }
}
