/** The commands other than {@code serve}: their options, and their dealings with files, registries and the terminal. */
@NullMarked
package io.olm4j.registry.cli;

import org.jspecify.annotations.NullMarked;
