/** What the record of a release says about an operator and its objects. */
@NullMarked
package io.olm4j.release;

import org.jspecify.annotations.NullMarked;
