/** What a catalog offers, as resolution sees it. */
@NullMarked
package io.olm4j.catalog;

import org.jspecify.annotations.NullMarked;
