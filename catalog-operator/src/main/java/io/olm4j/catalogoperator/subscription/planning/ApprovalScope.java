package io.olm4j.catalogoperator.subscription.planning;

import io.olm4j.api.installplan.InstallPlanSpec;
import io.olm4j.api.operatorgroup.OperatorGroup;
import io.olm4j.api.subscription.SubscriptionConditions;
import io.olm4j.naming.Metadata;
import io.olm4j.resolution.Resolution;
import java.util.List;

/** How far one Subscription's manual approval reaches: over its group of operators, or over the whole namespace. */
public final class ApprovalScope {

    public static final String ANNOTATION = "olm4j.io/approval-scope";
    public static final String NAMESPACE = "namespace";

    private ApprovalScope() {}

    /**
     * The groups that must be given namespace scope before any status is written. Under the original OLM one Manual
     * Subscription holds back its Automatic neighbours, and people rely on that.
     */
    public static List<OperatorGroup> toPreserve(NamespaceSnapshot snapshot) {
        long approvalsInherited = snapshot.subscriptions().stream()
                .filter(subscription -> subscription.status().lastUpdated() != null)
                .filter(subscription -> SubscriptionConditions.find(subscription.status(), SubscriptionConditions.READY)
                        .isEmpty())
                .map(subscription ->
                        InstallPlanSpec.MANUAL.equals(subscription.spec().installPlanApproval()))
                .distinct()
                .count();
        return snapshot.groups().stream()
                .filter(group -> approvalsInherited > 1
                        && Metadata.annotation(group, ANNOTATION).isEmpty())
                .toList();
    }

    /** The sets of Subscriptions that share a plan. */
    static List<Resolution.Group> apply(NamespaceSnapshot snapshot, List<Resolution.Group> groups) {
        if (snapshot.groups().stream()
                .noneMatch(group -> Metadata.annotation(group, ANNOTATION).equals(NAMESPACE))) {
            return groups;
        }
        return List.of(new Resolution.Group(
                snapshot.subscriptions().stream().map(Metadata::name).toList(),
                groups.stream().flatMap(group -> group.changes().stream()).toList()));
    }
}
