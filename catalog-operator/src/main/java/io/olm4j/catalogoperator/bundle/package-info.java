/** Fetches bundles from registries, nodes and catalogs, and keeps them on disk. */
@NullMarked
package io.olm4j.catalogoperator.bundle;

import org.jspecify.annotations.NullMarked;
