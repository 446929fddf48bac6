/** Decides whether a ClusterServiceVersion is well formed, has what it needs, and takes nothing from another. */
@NullMarked
package io.olm4j.olmoperator.csv.requirements;

import org.jspecify.annotations.NullMarked;
