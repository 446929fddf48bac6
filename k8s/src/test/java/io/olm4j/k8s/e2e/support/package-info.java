/** What the end-to-end tests share: the cluster, its users, made-up operators and faults. */
@NullMarked
package io.olm4j.k8s.e2e.support;

import org.jspecify.annotations.NullMarked;
