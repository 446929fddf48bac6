package io.olm4j.olmoperator.operatorgroup.membership;

import io.olm4j.csv.Csv;
import java.util.List;
import java.util.Optional;

/**
 * How far an operator's copies and mirrored roles extend. They are made only for a member, but stay for as long as a
 * group targets their namespace: a second group, added by mistake, takes nothing from a running operator.
 *
 * @param holding the groups in whose targets existing objects stay
 * @param spreading the group in whose targets objects are made and updated
 */
public record CopyScope(List<ResolvedGroup> holding, Optional<ResolvedGroup> spreading) {
    public static final CopyScope NONE = new CopyScope(List.of(), Optional.empty());

    public static CopyScope of(Csv csv, Membership membership, List<ResolvedGroup> local) {
        if (csv.meta().deleting() || (membership instanceof Membership.Refused refused && refused.stopsOperator())) {
            return NONE;
        }
        if (membership instanceof Membership.Member(ResolvedGroup group)
                && Membership.isAdmitted(csv)
                && group.key().name().equals(csv.annotations().get(Csv.GROUP))) {
            return new CopyScope(List.of(group), Optional.of(group));
        }
        return new CopyScope(local, Optional.empty());
    }

    /** With the empty name, this asks about cluster-wide objects. */
    public boolean holdsIn(String namespace) {
        return holding.stream().anyMatch(group -> group.targets().includes(namespace));
    }

    public boolean spreadsTo(String namespace) {
        return spreading.isPresent() && holdsIn(namespace);
    }

    public boolean isGlobal() {
        return holdsIn(TargetNamespaces.EVERY_NAMESPACE);
    }
}
