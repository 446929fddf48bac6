/** The command {@code install}. */
@NullMarked
package io.olm4j.cli.install;

import org.jspecify.annotations.NullMarked;
