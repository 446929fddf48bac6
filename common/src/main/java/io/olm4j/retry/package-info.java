/** When to try again. */
@NullMarked
package io.olm4j.retry;

import org.jspecify.annotations.NullMarked;
