/** The command {@code export}. */
@NullMarked
package io.olm4j.cli.export;

import org.jspecify.annotations.NullMarked;
