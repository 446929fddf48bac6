/** What the flags have set. */
@NullMarked
package io.olm4j.packageserver.config;

import org.jspecify.annotations.NullMarked;
