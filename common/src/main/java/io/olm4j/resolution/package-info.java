/** Chooses bundles for Subscriptions: a pure, deterministic function that starts at {@link Resolver}. */
@NullMarked
package io.olm4j.resolution;

import org.jspecify.annotations.NullMarked;
