/** The InstallPolicy, with which administrators say what may be installed and when. */
@NullMarked
package io.olm4j.api.installpolicy;

import org.jspecify.annotations.NullMarked;
