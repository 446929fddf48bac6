/** Keeps copies of the few cluster objects that the server depends on. */
@NullMarked
package io.olm4j.packageserver.informer;

import org.jspecify.annotations.NullMarked;
