/** Decides which copies of a ClusterServiceVersion should exist, and what they hold. */
@NullMarked
package io.olm4j.olmoperator.copiedcsv.model;

import org.jspecify.annotations.NullMarked;
