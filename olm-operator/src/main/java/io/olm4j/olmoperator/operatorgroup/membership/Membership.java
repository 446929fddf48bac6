package io.olm4j.olmoperator.operatorgroup.membership;

import io.olm4j.csv.Csv;
import io.olm4j.csv.CsvReasons;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Whether an operator may run under the OperatorGroup of its namespace. */
public sealed interface Membership {
    String NO_GROUP = "NoOperatorGroup";
    String TOO_MANY_GROUPS = "TooManyOperatorGroups";
    String INVALID_INSTALL_MODES = "InvalidInstallModes";
    String STATIC_APIS = "CannotModifyStaticOperatorGroupProvidedAPIs";

    /** It may. */
    record Member(ResolvedGroup group) implements Membership {}

    /** The answer depends on a write to a group that is about to be made. */
    record Waiting(String message) implements Membership {}

    /** It may not. The group is known if the namespace has exactly one. */
    record Refused(String reason, String message, @Nullable ResolvedGroup group) implements Membership {
        /** Whether it must stop, since another operator may be handling the same resources. */
        public boolean stopsOperator() {
            return reason.equals(CsvReasons.API_CONFLICT) || reason.equals(STATIC_APIS);
        }
    }

    static boolean isRefusal(@Nullable String reason) {
        return reason != null
                && Set.of(
                                NO_GROUP,
                                TOO_MANY_GROUPS,
                                INVALID_INSTALL_MODES,
                                CsvReasons.NO_TARGETS,
                                CsvReasons.UNSUPPORTED_GROUP,
                                CsvReasons.API_CONFLICT,
                                STATIC_APIS)
                        .contains(reason);
    }

    /** Whether the operator's status shows that it has passed these checks. */
    static boolean isAdmitted(Csv csv) {
        return csv.status().phase() != null && !isRefusal(csv.status().reason());
    }

    /**
     * Decides for one operator.
     *
     * @param local the groups of its namespace
     * @param others at least those groups that list any of its APIs
     */
    static Membership of(OperatorOffer offer, List<ResolvedGroup> local, Collection<ResolvedGroup> others) {
        if (local.isEmpty()) {
            return new Refused(NO_GROUP, "the namespace has no OperatorGroup: create one", null);
        }
        if (local.size() > 1) {
            String names = local.stream().map(group -> group.key().name()).collect(Collectors.joining(", "));
            return new Refused(
                    TOO_MANY_GROUPS, "the namespace has several OperatorGroups (" + names + "): keep only one", null);
        }
        ResolvedGroup group = local.getFirst();
        if (!group.hasStatus()) {
            return new Waiting("waiting for the targets of OperatorGroup " + group.key());
        }
        Optional<Refused> misfit = offer.misfit(group);
        return misfit.isPresent() ? misfit.get() : ProvidedApis.admit(offer, group, others);
    }
}
