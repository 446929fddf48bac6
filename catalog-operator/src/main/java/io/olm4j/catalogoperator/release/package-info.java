/** Keeps the record of what is installed, and removes what a release no longer needs. */
@NullMarked
package io.olm4j.catalogoperator.release;

import org.jspecify.annotations.NullMarked;
