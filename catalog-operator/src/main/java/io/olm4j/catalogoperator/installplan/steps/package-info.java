/** Turns bundles into a plan's steps, and steps into the objects to write. Nothing here talks to the cluster. */
@NullMarked
package io.olm4j.catalogoperator.installplan.steps;

import org.jspecify.annotations.NullMarked;
