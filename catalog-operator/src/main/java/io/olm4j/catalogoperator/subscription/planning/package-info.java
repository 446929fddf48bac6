/** Decides, for one namespace, which InstallPlans should exist: a {@link NamespaceSnapshot} gives a {@link NamespaceResolution},
 * and that and its bundles give a {@link NamespaceDecision}. */
@NullMarked
package io.olm4j.catalogoperator.subscription.planning;

import org.jspecify.annotations.NullMarked;
