/** Evaluates RBAC rules as the API server does. */
@NullMarked
package io.olm4j.olmoperator.rbac.rules;

import org.jspecify.annotations.NullMarked;
