/** The command {@code olm-operator doctor}. */
@NullMarked
package io.olm4j.olmoperator.doctor;

import org.jspecify.annotations.NullMarked;
