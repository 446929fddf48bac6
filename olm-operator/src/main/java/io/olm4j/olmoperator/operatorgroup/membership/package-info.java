/** Decides what an OperatorGroup targets, which APIs it provides and which operators may be its members. */
@NullMarked
package io.olm4j.olmoperator.operatorgroup.membership;

import org.jspecify.annotations.NullMarked;
