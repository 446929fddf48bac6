/** The hooks with which the Helm chart upgrades and removes olm4j itself. */
@NullMarked
package io.olm4j.olmoperator.installation;

import org.jspecify.annotations.NullMarked;
