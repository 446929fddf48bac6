/** kubectl olm, the command line of administrators. It acts with its user's rights alone. */
@NullMarked
package io.olm4j.cli;

import org.jspecify.annotations.NullMarked;
