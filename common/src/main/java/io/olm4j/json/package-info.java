/** Kubernetes objects as JSON trees, in which fields that olm4j does not know survive. */
@NullMarked
package io.olm4j.json;

import org.jspecify.annotations.NullMarked;
