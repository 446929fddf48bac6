/** The caches that several reconcilers share. */
@NullMarked
package io.olm4j.catalogoperator.cache;

import org.jspecify.annotations.NullMarked;
