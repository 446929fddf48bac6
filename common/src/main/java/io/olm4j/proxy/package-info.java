/** What the ways of reaching the network through a proxy share. */
@NullMarked
package io.olm4j.proxy;

import org.jspecify.annotations.NullMarked;
