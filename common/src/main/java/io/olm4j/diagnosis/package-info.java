/** Says whether Deployments, APIServices and webhooks work, and if not, why not and what to do. */
@NullMarked
package io.olm4j.diagnosis;

import org.jspecify.annotations.NullMarked;
