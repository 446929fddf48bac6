/** Keeps the roles that groups bring: those for users of provided APIs, and the operator's in its targets. */
@NullMarked
package io.olm4j.olmoperator.rbac;

import org.jspecify.annotations.NullMarked;
