/** What runs while a native executable is built, to keep it small. */
@NullMarked
package io.olm4j.nativeimage;

import org.jspecify.annotations.NullMarked;
