/** Writes the admission policy for Subscriptions. */
@NullMarked
package io.olm4j.catalogoperator.policy.model;

import org.jspecify.annotations.NullMarked;
