/** Decides whose each object is, how a bundle's values are merged into it, and whether it may go. */
@NullMarked
package io.olm4j.catalogoperator.release.model;

import org.jspecify.annotations.NullMarked;
