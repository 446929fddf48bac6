/** The command {@code uninstall}. */
@NullMarked
package io.olm4j.cli.uninstall;

import org.jspecify.annotations.NullMarked;
