/** The labels, annotations, hashes and durations that other programs see, in the original OLM's form where it has one. */
@NullMarked
package io.olm4j.naming;

import org.jspecify.annotations.NullMarked;
