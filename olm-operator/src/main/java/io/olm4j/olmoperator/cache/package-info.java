/** The caches that all reconcilers share. */
@NullMarked
package io.olm4j.olmoperator.cache;

import org.jspecify.annotations.NullMarked;
