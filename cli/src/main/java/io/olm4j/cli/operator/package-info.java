/** Installed operators: {@code list}, {@code history} and {@code rollback}. */
@NullMarked
package io.olm4j.cli.operator;

import org.jspecify.annotations.NullMarked;
