/** Connects to catalogs and keeps their last good content. */
@NullMarked
package io.olm4j.catalogoperator.catalog;

import org.jspecify.annotations.NullMarked;
