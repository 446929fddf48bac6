/** Immutable views of the cluster's objects, holding only what is read. */
@NullMarked
package io.olm4j.olmoperator.cache.model;

import org.jspecify.annotations.NullMarked;
