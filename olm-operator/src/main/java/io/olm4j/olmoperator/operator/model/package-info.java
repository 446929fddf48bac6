/** Decides what an Operator lists. */
@NullMarked
package io.olm4j.olmoperator.operator.model;

import org.jspecify.annotations.NullMarked;
