/** Edits a catalog on disk: only the lines that must change, under a lock, and never into an invalid state. */
@NullMarked
package io.olm4j.registry.edit;

import org.jspecify.annotations.NullMarked;
