package io.olm4j.olmoperator.operatorcondition.model;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Condition;
import io.olm4j.api.Kind;
import io.olm4j.api.csv.InstallStrategy;
import io.olm4j.api.csv.NamedDeployment;
import io.olm4j.api.csv.Permission;
import io.olm4j.api.operatorcondition.OperatorCondition;
import io.olm4j.api.operatorcondition.OperatorConditionStatus;
import io.olm4j.csv.Csv;
import io.olm4j.json.JsonTrees;
import io.olm4j.olmoperator.rbac.model.RbacObject;
import io.olm4j.rbac.Binding;
import io.olm4j.rbac.Rule;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** An operator's OperatorCondition, and the Role and RoleBinding that let the operator write it. */
public final class ConditionObjects {
    private ConditionObjects() {}

    /** The parts that OLM keeps: an object to create, or a merge patch that spares the conditions and overrides. */
    public static ObjectNode of(Csv csv) {
        ObjectNode object = Kind.OPERATOR_CONDITION.blank(csv.key());
        object.withObjectProperty("metadata")
                .putArray("ownerReferences")
                .add(csv.asOwner().put("controller", true));
        ObjectNode spec = object.putObject("spec");
        spec.set("deployments", JsonTrees.array(deployments(csv)));
        spec.set("serviceAccounts", JsonTrees.array(accounts(csv)));
        return object;
    }

    public static boolean isCurrent(OperatorCondition condition, Csv csv) {
        return condition.hasOwnerReferenceFor(csv.meta().uid())
                && condition.spec().deployments().equals(deployments(csv))
                && condition.spec().serviceAccounts().equals(accounts(csv));
    }

    /** The operator's conditions, stamped with the generation in which they were seen. */
    public static OperatorConditionStatus status(OperatorCondition condition) {
        return new OperatorConditionStatus(condition.spec().conditions().stream()
                .map(said -> new Condition(
                        said.type(),
                        said.status(),
                        said.reason(),
                        said.message(),
                        condition.getMetadata().getGeneration(),
                        Objects.requireNonNullElse(said.lastTransitionTime(), Instant.EPOCH)))
                .toList());
    }

    public static RbacObject role(Csv csv, String conditionUid) {
        Rule rule = new Rule(
                List.of("get", "update", "patch"),
                List.of(Kind.OPERATOR_CONDITION.group()),
                List.of(Kind.OPERATOR_CONDITION.plural()),
                List.of(csv.name()),
                List.of());
        return RbacObject.role(csv.key(), Map.of(), List.of(rule)).ownedBy(owner(csv, conditionUid));
    }

    /** The accounts come from the ClusterServiceVersion, since the operator itself can edit the OperatorCondition. */
    public static RbacObject binding(Csv csv, String conditionUid) {
        List<Binding.Subject> subjects = accounts(csv).stream()
                .map(account -> new Binding.Subject("ServiceAccount", "", account))
                .toList();
        return RbacObject.binding(csv.key(), Map.of(), csv.name(), subjects).ownedBy(owner(csv, conditionUid));
    }

    private static ObjectNode owner(Csv csv, String conditionUid) {
        return RbacObject.reference(Kind.OPERATOR_CONDITION, csv.name(), conditionUid, true);
    }

    private static List<String> deployments(Csv csv) {
        return csv.spec().install().deployments().stream()
                .map(NamedDeployment::name)
                .filter(name -> !name.isEmpty())
                .toList();
    }

    private static List<String> accounts(Csv csv) {
        InstallStrategy install = csv.spec().install();
        List<String> accounts = Stream.concat(install.clusterPermissions().stream(), install.permissions().stream())
                .map(Permission::serviceAccountName)
                .filter(name -> !name.isEmpty())
                .toList();
        return accounts.isEmpty() ? List.of("default") : accounts;
    }
}
