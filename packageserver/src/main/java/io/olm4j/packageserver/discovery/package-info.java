/** The documents in which the API describes itself: discovery and OpenAPI. They depend on no catalog. */
@NullMarked
package io.olm4j.packageserver.discovery;

import org.jspecify.annotations.NullMarked;
