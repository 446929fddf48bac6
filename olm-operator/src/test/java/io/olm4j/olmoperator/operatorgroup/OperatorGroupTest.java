package io.olm4j.olmoperator.operatorgroup;

import static io.olm4j.testing.MadeUpBundle.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.json.JsonTrees;
import io.olm4j.olmoperator.operatorgroup.membership.ResolvedGroup;
import io.quarkus.test.junit.QuarkusTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@QuarkusTest
class OperatorGroupTest extends GroupScenario {
    private static final String PROVIDED = "/metadata/annotations/olm.providedAPIs";
    private static final String REASON = "/status/reason";

    @Test
    void aSelectorFollowsNamespacesAndTheirLabelsFollowTheGroup() {
        Key target = Key.clusterScoped(namespace());
        Key group = group(namespace(), "selector: {matchLabels: {team: " + name + "}}");
        String label = ResolvedGroup.TARGET_LABEL_PREFIX + text(Kind.OPERATOR_GROUP, group, "/metadata/uid");
        Key csv = operator(group.namespace());
        awaitText(Kind.CSV, csv, REASON, "NoTargetNamespaces");

        api.patch(Kind.NAMESPACE, target, yaml("metadata: {labels: {team: " + name + "}}"));
        succeeded(csv);
        assertThat(text(Kind.CSV, csv, "/metadata/annotations/olm.targetNamespaces"))
                .isEqualTo(target.name());
        eventually(() -> assertThat(labels(Kind.NAMESPACE, target)).containsEntry(label, ""));

        api.delete(Kind.OPERATOR_GROUP, group);
        eventually(() -> assertThat(labels(Kind.NAMESPACE, target)).doesNotContainKey(label));
    }

    @Test
    void aSecondGroupIsReportedUntilItGoes() {
        String home = namespace();
        Key first = group(home, targeting(home));
        Key second = group(new Key(home, "second"), "spec: {}");
        awaitText(Kind.OPERATOR_GROUP, first, "/status/conditions/0/reason", "MultipleOperatorGroupsFound");
        awaitText(Kind.OPERATOR_GROUP, second, "/status/conditions/0/reason", "MultipleOperatorGroupsFound");

        api.delete(Kind.OPERATOR_GROUP, second);
        awaitText(Kind.OPERATOR_GROUP, first, "/status/conditions/0/reason", "");
    }

    @Test
    void aMissingAccountIsReportedUntilItExists() {
        Key group = group(namespace(), "serviceAccountName: tenant");
        awaitText(Kind.OPERATOR_GROUP, group, "/status/conditions/0/reason", "ServiceAccountNotFound");

        Key account = new Key(group.namespace(), "tenant");
        create(Kind.SERVICE_ACCOUNT, account, "{}");
        awaitText(Kind.OPERATOR_GROUP, group, "/status/serviceAccountRef/name", "tenant");
        assertThat(read(Kind.OPERATOR_GROUP, group).at("/status/conditions")).isEmpty();
        awaitText(Kind.SERVICE_ACCOUNT, account, "/metadata/labels/olm.managed", "true");
    }

    @Test
    void aSlipInTheTargetsIsNamedAndKeepsTheOldOnes() {
        String home = namespace();
        Key group = group(home, targeting(home));
        awaitText(Kind.OPERATOR_GROUP, group, "/status/namespaces/0", home);

        retarget(group, "''");
        awaitText(Kind.OPERATOR_GROUP, group, "/status/conditions/0/type", "InvalidTargets");
        assertThat(JsonTrees.texts(read(Kind.OPERATOR_GROUP, group).at("/status/namespaces")))
                .containsExactly(home);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            matchExpressions: [{key: tier, operator: NotIn, values: ["kube-*"]}] | a value of tier is none
            matchExpressions: [{key: "no tier", operator: DoesNotExist}]         | a key is missing, or is none
            matchExpressions: [{key: tier, operator: NotIn}]                     | for the key tier, NotIn needs values
            matchLabels: {tier: "tenant "}                                       | a value of tier is none
            """)
    void aMalformedSelectorIsNamedAndSelectsNothing(String selector, String fault) {
        Key group = group(namespace(), "selector: {" + selector + "}");

        awaitText(Kind.OPERATOR_GROUP, group, "/status/conditions/0/type", "InvalidTargets");
        assertThat(text(Kind.OPERATOR_GROUP, group, "/status/conditions/0/message"))
                .startsWith("spec.selector: " + fault);
        assertThat(read(Kind.OPERATOR_GROUP, group).at("/status/namespaces")).isEmpty();
    }

    @Test
    void theGroupThatWidensLosesTheApiAndGetsItOnceItIsFree() {
        widgets();
        String widget = "Widget.v1." + name + ".test";
        String first = namespace();
        String second = namespace();
        Key incumbent = group(first, targeting(first));
        Key newcomer = group(second, targeting(second));
        Key running = succeeded(operatorOfWidgets(first));
        Key moving = succeeded(operatorOfWidgets(second));

        retarget(newcomer, first, second);
        awaitText(Kind.CSV, moving, REASON, "InterOperatorGroupOwnerConflict");
        assertThat(text(Kind.CSV, moving, "/status/message")).contains(incumbent.toString(), widget);
        assertThat(text(Kind.OPERATOR_GROUP, newcomer, PROVIDED)).isEmpty();

        // Claiming the API by hand is undone, and never touches the operator that has it.
        api.patch(Kind.OPERATOR_GROUP, newcomer, yaml("metadata: {annotations: {olm.providedAPIs: " + widget + "}}"));
        awaitText(Kind.OPERATOR_GROUP, newcomer, PROVIDED, "");
        assertThat(text(Kind.OPERATOR_GROUP, incumbent, PROVIDED)).isEqualTo(widget);
        assertThat(read(Kind.CSV, running).at("/status/conditions").findValuesAsText("phase"))
                .doesNotContain("Failed");

        api.delete(Kind.CSV, running);
        succeeded(moving);
        assertThat(text(Kind.OPERATOR_GROUP, incumbent, PROVIDED)).isEmpty();
    }
}
