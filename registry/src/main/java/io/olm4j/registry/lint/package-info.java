/** The warnings of {@code validate}. */
@NullMarked
package io.olm4j.registry.lint;

import org.jspecify.annotations.NullMarked;
