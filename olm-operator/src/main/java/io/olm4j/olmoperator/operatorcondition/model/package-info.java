/** Decides what an OperatorCondition holds, and what it says of upgrades. */
@NullMarked
package io.olm4j.olmoperator.operatorcondition.model;

import org.jspecify.annotations.NullMarked;
