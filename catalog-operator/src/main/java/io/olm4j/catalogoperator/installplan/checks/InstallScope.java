package io.olm4j.catalogoperator.installplan.checks;

import io.olm4j.api.operatorgroup.OperatorGroup;
import io.olm4j.policy.Policies;
import java.util.List;

/**
 * What the OperatorGroup and the InstallPolicies of a namespace give to its operators.
 *
 * @param targets as in its status, where the empty name stands for all; none until that has been written
 * @param account the ServiceAccount whose rights bound an install; empty if there is none
 */
public record InstallScope(List<String> targets, String account, Policies policies) {
    public static InstallScope of(OperatorGroup group, Policies policies) {
        return new InstallScope(
                group.status().namespaces(), OperatorGroupCheck.account(group).orElse(""), policies);
    }
}
