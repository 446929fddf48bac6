/** Decides the stages of a cascading uninstall. */
@NullMarked
package io.olm4j.catalogoperator.uninstall.model;

import org.jspecify.annotations.NullMarked;
