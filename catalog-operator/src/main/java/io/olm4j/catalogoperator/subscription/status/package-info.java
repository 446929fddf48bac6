/** Decides what a Subscription's status says. */
@NullMarked
package io.olm4j.catalogoperator.subscription.status;

import org.jspecify.annotations.NullMarked;
