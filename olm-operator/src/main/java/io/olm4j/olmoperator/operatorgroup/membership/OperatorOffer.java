package io.olm4j.olmoperator.operatorgroup.membership;

import io.olm4j.api.csv.ClusterServiceVersionSpec;
import io.olm4j.api.csv.ClusterServiceVersionSpec.InstallMode;
import io.olm4j.csv.CsvReasons;
import io.olm4j.csv.InstallModeType;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.stream.Collectors;

/** What an operator brings to a group: the APIs that it owns, and the kinds of targets that it can serve. */
public record OperatorOffer(SortedSet<String> apis, List<InstallMode> installModes) {
    public static OperatorOffer of(ClusterServiceVersionSpec spec) {
        // Read back from the annotation's form, so that a name with a comma in it still matches what is recorded.
        String apis = OwnedApi.allOf(spec).stream().map(OwnedApi::id).collect(Collectors.joining(","));
        return new OperatorOffer(ProvidedApis.parse(apis), spec.installModes());
    }

    /** Why the operator cannot serve the group's targets, if it cannot. */
    Optional<Membership.Refused> misfit(ResolvedGroup group) {
        Set<String> seen = new HashSet<>();
        for (InstallMode mode : installModes) {
            if (!seen.add(mode.type())) {
                String message = "spec.installModes lists " + mode.type() + " more than once";
                return Optional.of(new Membership.Refused(Membership.INVALID_INSTALL_MODES, message, group));
            }
        }
        if (group.targets().names().isEmpty()) {
            return Optional.of(new Membership.Refused(CsvReasons.NO_TARGETS, GroupStatus.whyNoTargets(group), group));
        }
        return InstallModeType.misfit(
                        installModes, group.namespace(), group.targets().names())
                .map(message -> new Membership.Refused(CsvReasons.UNSUPPORTED_GROUP, message, group));
    }
}
