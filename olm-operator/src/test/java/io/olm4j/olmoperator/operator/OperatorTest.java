package io.olm4j.olmoperator.operator;

import static io.olm4j.testing.MadeUpBundle.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.olmoperator.operatorgroup.GroupScenario;
import io.quarkus.test.junit.QuarkusTest;
import java.util.List;
import org.junit.jupiter.api.Test;

@QuarkusTest
class OperatorTest extends GroupScenario {
    @Test
    void anOperatorListsWhatItsSubscriptionInstalled() {
        String home = namespace();
        Key crd = widgets();
        group(home, targeting(home));
        Key csv = succeeded(operatorOfWidgets(home));
        create(Kind.SERVICE_ACCOUNT, csv, ownedBy(home));
        Key foreignPlan = new Key(namespace(), "second");
        for (Key plan : List.of(new Key(home, "first"), new Key(home, "second"), foreignPlan)) {
            create(
                    Kind.INSTALL_PLAN,
                    plan,
                    "spec: {approval: Automatic, approved: true, clusterServiceVersionNames: []}");
        }
        create(Kind.SUBSCRIPTION, csv, "spec: {name: kettle, source: s, sourceNamespace: s}");
        installedBy(csv, new Key(home, "first"));

        Key operator = Key.clusterScoped("kettle." + home);
        eventually(() -> assertThat(components(operator))
                .containsExactly(
                        "ClusterServiceVersion " + name,
                        "CustomResourceDefinition " + crd.name(),
                        "InstallPlan first",
                        "OperatorCondition " + name,
                        "ServiceAccount " + name,
                        "Subscription " + name));
        assertThat(text(Kind.OPERATOR, operator, "/status/components/refs/0/conditions/0/type"))
                .isEqualTo("Succeeded");

        installedBy(csv, foreignPlan);
        eventually(() ->
                assertThat(components(operator)).contains("InstallPlan second").doesNotContain("InstallPlan first"));
        assertThat(labels(Kind.INSTALL_PLAN, foreignPlan)).isEmpty();
    }

    @Test
    void anOperatorExistsBeforeItsComponentsAreGathered() {
        Key subscription = new Key(namespace(), name);
        Key operator = Key.clusterScoped("kettle." + subscription.namespace());
        create(Kind.SUBSCRIPTION, subscription, "spec: {name: kettle, source: s, sourceNamespace: s}");
        eventually(() -> assertThat(components(operator)).containsExactly("Subscription " + name));

        String labelled = text(Kind.SUBSCRIPTION, subscription, "/metadata/resourceVersion");
        assertThat(api.get("/apis/operators.coreos.com/v1/operators?resourceVersionMatch=Exact&resourceVersion="
                        + labelled))
                .hasValueSatisfying(
                        then -> assertThat(then.findValuesAsText("name")).contains(operator.name()));
    }

    @Test
    void anyLabelBringsAnOperatorBackWhileAComponentRemains() {
        Key operator = Key.clusterScoped(name);
        Key account = new Key(namespace(), "part");
        create(Kind.SERVICE_ACCOUNT, account, "metadata: {labels: {operators.coreos.com/" + name + ": ''}}");
        awaitPresent(Kind.OPERATOR, operator);

        api.delete(Kind.OPERATOR, operator);
        eventually(() -> assertThat(components(operator)).containsExactly("ServiceAccount part"));

        api.delete(Kind.SERVICE_ACCOUNT, account);
        eventually(() -> assertThat(components(operator)).isEmpty());
        assertThat(text(Kind.OPERATOR, operator, "/status/components/labelSelector/matchExpressions/0/key"))
                .isEqualTo("operators.coreos.com/" + name);
    }

    private void installedBy(Key subscription, Key plan) {
        api.patchStatus(
                Kind.SUBSCRIPTION,
                subscription,
                yaml(
                        "status: {installedCSV: %s, lastUpdated: '2026-01-01T00:00:00Z', installPlanRef: {namespace: %s, name: %s}}"
                                .formatted(name, plan.namespace(), plan.name())));
    }

    private List<String> components(Key operator) {
        return read(Kind.OPERATOR, operator)
                .at("/status/components/refs")
                .valueStream()
                .map(part ->
                        part.path("kind").asText() + " " + part.path("name").asText())
                .toList();
    }
}
