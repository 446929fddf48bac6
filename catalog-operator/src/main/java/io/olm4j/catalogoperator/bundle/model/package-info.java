/** Unpacked bundles, and the pointers by which InstallPlans refer to them. */
@NullMarked
package io.olm4j.catalogoperator.bundle.model;

import org.jspecify.annotations.NullMarked;
