/** Writes the CRDs at build time, from the records of the API model. */
@NullMarked
package io.olm4j.crd;

import org.jspecify.annotations.NullMarked;
