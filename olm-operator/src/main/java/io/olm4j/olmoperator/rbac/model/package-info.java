/** Decides the roles and bindings that follow from an operator and its group. */
@NullMarked
package io.olm4j.olmoperator.rbac.model;

import org.jspecify.annotations.NullMarked;
