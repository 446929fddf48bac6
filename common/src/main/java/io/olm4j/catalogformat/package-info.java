/** Which files make up a catalog, and what olm4j's server and clients agree on beyond the gRPC messages. */
@NullMarked
package io.olm4j.catalogformat;

import org.jspecify.annotations.NullMarked;
