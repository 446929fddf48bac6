/** The phases of a ClusterServiceVersion, as a pure function of what has been found in the cluster. */
@NullMarked
package io.olm4j.olmoperator.csv.phases;

import org.jspecify.annotations.NullMarked;
