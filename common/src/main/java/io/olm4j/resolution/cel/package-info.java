/** Evaluates the CEL rules of {@code olm.constraint} properties under a cost limit. */
@NullMarked
package io.olm4j.resolution.cel;

import org.jspecify.annotations.NullMarked;
