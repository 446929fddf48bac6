/** The checks of the doctor, which reads a cluster once and says what is wrong with it. */
@NullMarked
package io.olm4j.doctor;

import org.jspecify.annotations.NullMarked;
