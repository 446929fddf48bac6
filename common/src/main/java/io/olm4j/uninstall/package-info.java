/** Which operators go together, and the resources that they leave. */
@NullMarked
package io.olm4j.uninstall;

import org.jspecify.annotations.NullMarked;
