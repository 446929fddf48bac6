/** What a catalog offers, as immutable values. */
@NullMarked
package io.olm4j.catalogoperator.catalog.model;

import org.jspecify.annotations.NullMarked;
