/** Tells whoever approves a plan what it changes. */
@NullMarked
package io.olm4j.summary;

import org.jspecify.annotations.NullMarked;
