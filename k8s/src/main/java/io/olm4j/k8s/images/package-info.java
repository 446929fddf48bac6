/** Makes the images that ship, with their licences. */
@NullMarked
package io.olm4j.k8s.images;

import org.jspecify.annotations.NullMarked;
