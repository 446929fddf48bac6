/** What the programs' command lines share. */
@NullMarked
package io.olm4j.commandline;

import org.jspecify.annotations.NullMarked;
