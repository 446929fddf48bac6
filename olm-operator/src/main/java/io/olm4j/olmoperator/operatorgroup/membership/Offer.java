package io.olm4j.olmoperator.operatorgroup.membership;

import io.olm4j.api.csv.ClusterServiceVersionSpec;
import io.olm4j.api.csv.ClusterServiceVersionSpec.InstallMode;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.stream.Collectors;

/** What an operator brings to a group: the APIs that it owns, and the kinds of targets that it can serve. */
public record Offer(SortedSet<String> apis, List<InstallMode> installModes) {
    public static Offer of(ClusterServiceVersionSpec spec) {
        // Read back from the annotation's form, so that a name with a comma in it still matches what is recorded.
        String apis = OwnedApi.allOf(spec).stream().map(OwnedApi::id).collect(Collectors.joining(","));
        return new Offer(ProvidedApis.parse(apis), spec.installModes());
    }

    /** Why the operator cannot serve the group's targets, if it cannot. */
    Optional<Membership.Refused> misfit(Group group) {
        Set<String> seen = new HashSet<>();
        for (InstallMode mode : installModes) {
            if (!seen.add(mode.type())) {
                String message = "spec.installModes lists " + mode.type() + " more than once";
                return Optional.of(new Membership.Refused(Membership.INVALID_INSTALL_MODES, message, group));
            }
        }
        if (group.targets().names().isEmpty()) {
            return Optional.of(new Membership.Refused(Membership.NO_TARGETS, GroupStatus.whyNoTargets(group), group));
        }
        return Mode.neededFor(group).stream()
                .filter(mode -> !installModes.contains(new InstallMode(mode.type, true)))
                .findFirst()
                .map(mode -> new Membership.Refused(
                        Membership.UNSUPPORTED_GROUP,
                        mode.type + " InstallModeType not supported, cannot configure to watch " + mode.targets,
                        group));
    }

    private enum Mode {
        ALL("AllNamespaces", "all namespaces"),
        OWN("OwnNamespace", "own namespace"),
        SINGLE("SingleNamespace", "one namespace"),
        MULTI("MultiNamespace", "several namespaces");

        private final String type;
        private final String targets;

        Mode(String type, String targets) {
            this.type = type;
            this.targets = targets;
        }

        static List<Mode> neededFor(Group group) {
            Targets targets = group.targets();
            if (targets.isAll()) {
                return List.of(ALL);
            }
            boolean includesOwn = targets.includes(group.namespace());
            if (targets.names().size() == 1) {
                return List.of(includesOwn ? OWN : SINGLE);
            }
            return includesOwn ? List.of(MULTI, OWN) : List.of(MULTI);
        }
    }
}
