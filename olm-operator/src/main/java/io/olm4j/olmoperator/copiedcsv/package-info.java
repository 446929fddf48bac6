/** Keeps the copies of ClusterServiceVersions in target namespaces, as far as the OLMConfig allows. */
@NullMarked
package io.olm4j.olmoperator.copiedcsv;

import org.jspecify.annotations.NullMarked;
