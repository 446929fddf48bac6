package io.olm4j.uninstall;

import java.util.List;

/**
 * The custom resources of an operator, in the namespaces that it serves.
 *
 * @param finalizing how many of them hold finalizers
 * @param examples the kinds and names of the first few that do
 */
public record Operands(int count, int finalizing, List<String> examples) {}
