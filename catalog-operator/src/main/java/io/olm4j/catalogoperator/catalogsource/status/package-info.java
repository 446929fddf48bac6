/** Decides what a CatalogSource's status says, and when its image is polled. */
@NullMarked
package io.olm4j.catalogoperator.catalogsource.status;

import org.jspecify.annotations.NullMarked;
