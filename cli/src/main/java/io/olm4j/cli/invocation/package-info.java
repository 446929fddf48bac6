/** What every command needs: flags, the terminal, questions, waiting and the cluster. */
@NullMarked
package io.olm4j.cli.invocation;

import org.jspecify.annotations.NullMarked;
