/** The command {@code mirror}: chooses releases, and copies their images to a registry or a tar. */
@NullMarked
package io.olm4j.cli.mirror;

import org.jspecify.annotations.NullMarked;
