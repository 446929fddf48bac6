package io.olm4j.olmoperator.operatorgroup.membership;

import io.fabric8.kubernetes.api.model.LabelSelector;
import io.fabric8.kubernetes.api.model.ObjectReference;
import io.fabric8.kubernetes.api.model.ObjectReferenceBuilder;
import io.olm4j.api.Condition;
import io.olm4j.api.operatorgroup.OperatorGroupStatus;
import io.olm4j.naming.LabelSelectors;
import io.olm4j.naming.Meta;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Decides the status of an OperatorGroup. */
public final class GroupStatus {
    private static final String SEVERAL = "MultipleOperatorGroup";
    private static final String ACCOUNT_MISSING = "OperatorGroupServiceAccount";
    private static final String INVALID_TARGETS = "InvalidTargets";

    /** What the status depends on. The namespaces are asked for only if the group has a selector. */
    public record Surroundings(
            int groupsInNamespace, @Nullable Meta account, Supplier<List<Meta>> namespaces) {}

    private GroupStatus() {}

    /** Returns the recorded status itself if it is still right. */
    public static OperatorGroupStatus decide(ResolvedGroup group, Surroundings around, Instant now) {
        OperatorGroupStatus recorded = group.status();
        SteadyConditions made = new SteadyConditions(recorded.conditions(), now);
        List<Condition> conditions = new ArrayList<>();
        if (around.groupsInNamespace() > 1) {
            String message = "The namespace has several OperatorGroups, so no operator can be installed. Keep one.";
            conditions.add(made.of(SEVERAL, true, "MultipleOperatorGroupsFound", message));
        }
        if (group.account().isPresent() && around.account() == null) {
            String message = "ServiceAccount " + group.account().get().name() + " not found";
            conditions.add(made.of(ACCOUNT_MISSING, true, "ServiceAccountNotFound", message));
        }
        Optional<String> fault = fault(group);
        fault.ifPresent(message -> conditions.add(made.of(INVALID_TARGETS, true, "InvalidSpec", message)));
        // A slip in an edit must not take the targets away from running operators.
        List<String> targets = fault.isPresent()
                ? recorded.namespaces()
                : List.copyOf(targets(group, around.namespaces()).names());
        ObjectReference account = reference(around.account());
        boolean unchanged = group.hasStatus()
                && recorded.equals(new OperatorGroupStatus(targets, account, recorded.lastUpdated(), conditions));
        return unchanged
                ? recorded
                : new OperatorGroupStatus(targets, account, now.truncatedTo(ChronoUnit.SECONDS), conditions);
    }

    /** Whether the group takes its targets from a selector that matches this namespace. */
    public static boolean selects(ResolvedGroup group, Meta namespace) {
        return selector(group)
                .filter(selector -> LabelSelectors.matches(selector, namespace.labels()))
                .isPresent();
    }

    static boolean isOneOfSeveral(ResolvedGroup group) {
        return Condition.find(group.status().conditions(), SEVERAL).isPresent();
    }

    static String whyNoTargets(ResolvedGroup group) {
        return "OperatorGroup " + group.key() + " has no targets: "
                + fault(group).orElse("its selector matches no namespace");
    }

    private static TargetNamespaces targets(ResolvedGroup group, Supplier<List<Meta>> namespaces) {
        if (!group.spec().targetNamespaces().isEmpty()) {
            return TargetNamespaces.of(group.spec().targetNamespaces());
        }
        if (selector(group).isEmpty()) {
            return TargetNamespaces.ALL;
        }
        return TargetNamespaces.of(namespaces.get().stream()
                .filter(namespace -> selects(group, namespace))
                .map(namespace -> namespace.key().name())
                .toList());
    }

    private static Optional<LabelSelector> selector(ResolvedGroup group) {
        return Optional.ofNullable(group.spec().selector())
                .filter(selector -> group.spec().targetNamespaces().isEmpty() && !LabelSelectors.isEmpty(selector));
    }

    private static Optional<String> fault(ResolvedGroup group) {
        if (group.spec().targetNamespaces().contains(TargetNamespaces.EVERY_NAMESPACE)) {
            return Optional.of(
                    "spec.targetNamespaces holds an empty name; to serve all namespaces, leave the list out");
        }
        return selector(group).flatMap(LabelSelectors::fault).map(fault -> "spec.selector: " + fault);
    }

    private static @Nullable ObjectReference reference(@Nullable Meta account) {
        return account == null
                ? null
                : new ObjectReferenceBuilder()
                        .withApiVersion("v1")
                        .withKind("ServiceAccount")
                        .withNamespace(account.key().namespace())
                        .withName(account.key().name())
                        .withUid(account.uid())
                        .build();
    }
}
