package io.olm4j.resolution;

import org.jspecify.annotations.Nullable;

/**
 * A ClusterServiceVersion that a Subscription had and somebody deleted.
 *
 * @param recorded its bundle as the Release has it, for when the channel no longer does
 * @param neverRan whether the Release says that it failed
 */
public record LostCsv(String name, Bundle.@Nullable Offered recorded, boolean neverRan) {}
