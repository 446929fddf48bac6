/** Looks into catalogs: {@code search} and {@code show}. */
@NullMarked
package io.olm4j.cli.catalog;

import org.jspecify.annotations.NullMarked;
