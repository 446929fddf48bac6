/**
 * The life of a ClusterServiceVersion. {@link io.olm4j.olmoperator.csv.CsvReconciler} observes the cluster, asks
 * the deciding packages, and writes the difference.
 */
@NullMarked
package io.olm4j.olmoperator.csv;

import org.jspecify.annotations.NullMarked;
