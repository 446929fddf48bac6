/** What must hold before a plan makes its first write. */
@NullMarked
package io.olm4j.catalogoperator.installplan.checks;

import org.jspecify.annotations.NullMarked;
