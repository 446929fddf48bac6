/** What a ClusterServiceVersion stands for, as far as both its check and its installation must know. */
@NullMarked
package io.olm4j.csv;

import org.jspecify.annotations.NullMarked;
