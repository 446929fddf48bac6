/** The Release kind, which is olm4j's own. */
@NullMarked
package io.olm4j.api.release;

import org.jspecify.annotations.NullMarked;
