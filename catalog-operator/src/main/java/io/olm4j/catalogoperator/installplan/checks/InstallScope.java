package io.olm4j.catalogoperator.installplan.checks;

import io.olm4j.api.operatorgroup.OperatorGroup;
import java.util.List;

/**
 * What an OperatorGroup gives to the operators of its namespace.
 *
 * @param targets as in its status, where the empty name stands for all; none until that has been written
 * @param account the ServiceAccount whose rights bound an install; empty if there is none
 */
public record InstallScope(List<String> targets, String account) {
    public static InstallScope of(OperatorGroup group) {
        return new InstallScope(
                group.status().namespaces(), GroupCheck.account(group).orElse(""));
    }
}
