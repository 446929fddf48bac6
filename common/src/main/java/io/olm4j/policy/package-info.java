/** What InstallPolicies mean for a namespace. */
@NullMarked
package io.olm4j.policy;

import org.jspecify.annotations.NullMarked;
