/** Works out the objects that a ClusterServiceVersion stands for, and how those in the cluster differ. */
@NullMarked
package io.olm4j.olmoperator.csv.objects;

import org.jspecify.annotations.NullMarked;
