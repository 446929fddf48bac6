package io.olm4j.csv;

import io.olm4j.api.csv.ClusterServiceVersionSpec.InstallMode;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The kinds of target set that an operator may support. */
public enum InstallModeType {
    ALL("AllNamespaces", "all namespaces"),
    OWN("OwnNamespace", "own namespace"),
    SINGLE("SingleNamespace", "one namespace"),
    MULTI("MultiNamespace", "several namespaces");

    private final String type;
    private final String targets;

    InstallModeType(String type, String targets) {
        this.type = type;
        this.targets = targets;
    }

    /** Why an operator cannot serve the targets of its namespace's group, among which the empty name stands for all. */
    public static Optional<String> misfit(List<InstallMode> declared, String namespace, Collection<String> targets) {
        return neededFor(namespace, targets).stream()
                .filter(mode -> !declared.contains(new InstallMode(mode.type, true)))
                .findFirst()
                .map(mode -> mode.type + " InstallModeType not supported, cannot configure to watch " + mode.targets);
    }

    public static List<String> names() {
        return Stream.of(values()).map(mode -> mode.type).toList();
    }

    private static List<InstallModeType> neededFor(String namespace, Collection<String> targets) {
        if (targets.contains("")) {
            return List.of(ALL);
        }
        boolean includesOwn = targets.contains(namespace);
        if (targets.size() == 1) {
            return List.of(includesOwn ? OWN : SINGLE);
        }
        return includesOwn ? List.of(MULTI, OWN) : List.of(MULTI);
    }
}
