/** What the administrator has set. */
@NullMarked
package io.olm4j.olmoperator.config;

import org.jspecify.annotations.NullMarked;
