/** The pods that the catalog-operator runs, and how to read their state. Nothing here talks to the cluster. */
@NullMarked
package io.olm4j.catalogoperator.catalogsource.pod;

import org.jspecify.annotations.NullMarked;
