/** Issues serving certificates, and plans their rotation so that callers always trust what the pods present. */
@NullMarked
package io.olm4j.olmoperator.csv.certificates;

import org.jspecify.annotations.NullMarked;
