/** Reviews plans: {@code diff} and {@code approve}. */
@NullMarked
package io.olm4j.cli.upgrade;

import org.jspecify.annotations.NullMarked;
