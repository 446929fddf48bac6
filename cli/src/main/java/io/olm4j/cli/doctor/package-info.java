/** The command {@code doctor}, and its check of a coming Kubernetes. */
@NullMarked
package io.olm4j.cli.doctor;

import org.jspecify.annotations.NullMarked;
