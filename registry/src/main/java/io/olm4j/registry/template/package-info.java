/** Expands opm's catalog templates. */
@NullMarked
package io.olm4j.registry.template;

import org.jspecify.annotations.NullMarked;
