package io.olm4j.olmoperator.operatorcondition;

import static io.olm4j.testing.MadeUpBundle.yaml;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.olmoperator.operatorgroup.GroupScenario;
import io.quarkus.test.junit.QuarkusTest;
import org.junit.jupiter.api.Test;

@QuarkusTest
class OperatorConditionTest extends GroupScenario {
    private static final String UPGRADEABLE =
            "[{type: Upgradeable, status: '%s', reason: Busy, message: migrating, lastTransitionTime: '2026-01-01T00:00:00Z'}]";

    @Test
    void anOperatorHoldsItsSuccessorBackUntilAnAdministratorOverridesIt() {
        String home = namespace();
        group(home, targeting(home));
        Key csv = succeeded(operatorThatReadsPods(home));
        awaitText(Kind.OPERATOR_CONDITION, csv, "/spec/serviceAccounts/0", name);
        assertThat(text(Kind.OPERATOR_CONDITION, csv, "/metadata/ownerReferences/0/controller"))
                .isEqualTo("true");

        ObjectNode refusal = yaml("spec: {conditions: " + UPGRADEABLE.formatted("False") + "}");
        eventually(() -> assertThatNoException()
                .isThrownBy(() -> api.asServiceAccount(csv).patch(Kind.OPERATOR_CONDITION, csv, refusal)));
        awaitText(Kind.OPERATOR_CONDITION, csv, "/status/conditions/0/observedGeneration", "2");

        Key successor = new Key(home, name + "-next");
        ObjectNode spec = read(Kind.CSV, csv).path("spec").deepCopy();
        create(Kind.CSV, successor, "spec: " + spec.put("replaces", name));
        awaitText(Kind.CSV, successor, "/status/reason", "OperatorConditionNotUpgradeable");
        assertThat(text(Kind.CSV, successor, "/status/message")).contains("migrating");

        api.patch(Kind.OPERATOR_CONDITION, csv, yaml("spec: {overrides: " + UPGRADEABLE.formatted("True") + "}"));
        succeeded(successor);
    }

    @Test
    void anOperatorNamedAfterAnotherRoleIsNotBoundToIt() {
        String home = namespace();
        create(Kind.ROLE, new Key(home, name), "rules: [" + READ_PODS + "]");
        group(home, targeting(home));
        Key csv = operator(home);

        eventually(() -> assertThat(events(csv, "OperatorConditionNotWritable")).hasSize(1));
        assertThat(read(Kind.ROLE, csv).path("rules")).containsExactly(yaml(READ_PODS));
        assertThat(api.get(Kind.ROLE_BINDING, csv)).isEmpty();

        api.delete(Kind.ROLE, csv);
        awaitText(Kind.ROLE_BINDING, csv, "/subjects/0/name", "default");
    }
}
