/** Issues and reads serving certificates. */
@NullMarked
package io.olm4j.certificate;

import org.jspecify.annotations.NullMarked;
