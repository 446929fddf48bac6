/** Evaluates RBAC rules. */
@NullMarked
package io.olm4j.rbac;

import org.jspecify.annotations.NullMarked;
