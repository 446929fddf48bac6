/** Reports on InstallPolicies, and has the API server guard Subscriptions. */
@NullMarked
package io.olm4j.catalogoperator.policy;

import org.jspecify.annotations.NullMarked;
