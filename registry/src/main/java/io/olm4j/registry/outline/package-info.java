/** Reads a catalog's structure, to list, draw and compare it. */
@NullMarked
package io.olm4j.registry.outline;

import org.jspecify.annotations.NullMarked;
