package io.olm4j.catalogoperator.release;

import static io.olm4j.catalogoperator.testing.Tenant.eventually;
import static io.olm4j.json.JsonTrees.object;
import static io.olm4j.testing.MadeUpBundle.bundle;
import static io.olm4j.testing.MadeUpBundle.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Kind;
import io.olm4j.json.JsonTrees;
import io.olm4j.testing.MadeUpBundle;
import io.quarkus.test.junit.QuarkusTest;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

/** What happens when something else has a name that a bundle uses. */
@QuarkusTest
class NameClashTest extends TwoSites {
    private static final String ADOPT = "metadata: {annotations: {olm4j.io/adopt: 'true'}}";

    @Test
    void dataAccountsAndEqualObjectsThatWereThereFirstAreNeverWrittenOrDeleted() {
        Map<Kind, ObjectNode> mine = Map.of(
                Kind.SECRET, here.create(Kind.SECRET, "login", "stringData: {password: mine}"),
                Kind.CONFIG_MAP, here.create(Kind.CONFIG_MAP, "settings", "data: {a: mine}"),
                Kind.SERVICE_ACCOUNT,
                        here.create(Kind.SERVICE_ACCOUNT, "operator", "automountServiceAccountToken: false"),
                Kind.SERVICE, here.create(Kind.SERVICE, "web", "spec: {ports: [{port: 80}]}"),
                Kind.PRIORITY_CLASS, here.create(Kind.PRIORITY_CLASS, unique, "value: 7"));
        UnaryOperator<MadeUpBundle> shipping =
                bundle -> bundle.ships(Kind.SECRET, "login", "stringData: {password: shipped}")
                        .ships(Kind.CONFIG_MAP, "settings", "data: {a: shipped, b: shipped}")
                        .ships(
                                Kind.SERVICE,
                                "web",
                                "{metadata: {labels: {app: web}}, spec: {ports: [{port: 80, targetPort: 0}]}}")
                        .ships(Kind.PRIORITY_CLASS, unique, "{value: 7, globalDefault: false}");
        here.offer(
                shipping.apply(bundle("app", "1.0.0")),
                shipping.apply(bundle("app", "2.0.0").replaces("1.0.0")));

        here.install("app", "1.0.0").install("app", "2.0.0");
        mine.forEach((kind, object) ->
                assertThat(here.ownership("app", kind, JsonTrees.name(object))).isEqualTo("Found"));
        here.uninstall("app");

        mine.forEach((kind, object) ->
                assertThat(here.get(kind, JsonTrees.name(object))).isEqualTo(object));
    }

    @Test
    void anyOtherObjectStopsThePlanBeforeItsFirstWriteUntilItIsHandedOver() {
        here.create(Kind.PRIORITY_CLASS, unique, "{value: 7, description: mine}");
        here.create(Kind.CLUSTER_ROLE, unique, "rules: [%s, %s]", READ_PODS, READ_NODES);
        here.create(
                Kind.DEPLOYMENT,
                "app",
                "spec: %s",
                MadeUpBundle.deploymentSpec("app").put("replicas", 0));
        here.offer(bundle("app", "1.0.0")
                .withDeployment("app")
                .ships(crd("size"))
                .ships(Kind.PRIORITY_CLASS, unique, "{value: 7, description: shipped}")
                .ships(Kind.CLUSTER_ROLE, unique, "rules: [%s]", READ_PODS));

        assertThat(here.subscribe("app", "1.0.0").awaitCondition("app", "Ready", "OwnershipConflict"))
                .contains("app.v1.0.0 in namespace " + unique, "whoever wrote it with user", "olm4j.io/adopt")
                .contains("PriorityClass " + unique, "ClusterRole " + unique, "Deployment " + unique + "/app");
        assertThat(List.of(
                        here.get(Kind.CSV, "app.v1.0.0"), here.get(Kind.CRD, crdName()), here.get(Kind.RELEASE, "app")))
                .allMatch(JsonNode::isMissingNode);

        here.patch(Kind.PRIORITY_CLASS, unique, ADOPT);
        here.patch(Kind.CLUSTER_ROLE, unique, ADOPT);
        here.patch(Kind.DEPLOYMENT, "app", ADOPT);
        here.patch(Kind.OPERATOR_GROUP, "group", "metadata: {labels: {look: again}}");
        here.run("app", "1.0.0");
        assertThat(JsonTrees.text(here.get(Kind.PRIORITY_CLASS, unique), "/description"))
                .isEqualTo("shipped");
        assertThat(here.get(Kind.CLUSTER_ROLE, unique).path("rules")).containsExactly(yaml(READ_PODS));

        here.uninstall("app");
        assertThat(here.get(Kind.CLUSTER_ROLE, unique)).isEmpty();
    }

    @Test
    void twoOperatorsShareWhatIsEqualUntilTheLastGoesAndStopAtWhatIsNot() {
        UnaryOperator<MadeUpBundle> shipping = bundle -> bundle.ships(Kind.CONFIG_MAP, "settings", "data: {a: b}")
                .ships(Kind.CLUSTER_ROLE, unique, "rules: [%s]", READ_PODS);
        here.offer(
                shipping.apply(bundle("one", "1.0.0").withDeployment("manager").needs("two")),
                shipping.apply(bundle("two", "1.0.0")),
                bundle("three", "1.0.0").withDeployment("manager").ships(Kind.CONFIG_MAP, "settings", "data: {a: c}"));
        String two = "two-stable-main-" + unique;
        here.install("one", "1.0.0");
        assertThat(here.ownership("two", Kind.CONFIG_MAP, "settings")).isEqualTo("Shared");

        assertThat(here.subscribe("three", "1.0.0").awaitCondition("three", "Ready", "OwnershipConflict"))
                .contains("three.v1.0.0 in namespace %1$s needs ConfigMap %1$s/settings, which belongs to one.v1.0.0"
                        .formatted(unique))
                .contains("Deployment %s/manager, which belongs to one.v1.0.0".formatted(unique));
        here.delete(Kind.SUBSCRIPTION, "three");

        here.patch(Kind.SUBSCRIPTION, two, "metadata: {annotations: {olm.generated-by: null}}");
        here.uninstall("one");
        assertThat(here.get(Kind.CONFIG_MAP, "settings")
                        .at("/metadata/ownerReferences")
                        .findValuesAsText("name"))
                .containsExactly("two.v1.0.0", "two");
        assertThat(here.get(Kind.CLUSTER_ROLE, unique)).isNotEmpty();

        here.uninstall(two);
        assertThat(List.of(
                        here.get(Kind.CONFIG_MAP, "settings"),
                        here.get(Kind.SERVICE_ACCOUNT, "operator"),
                        here.get(Kind.CLUSTER_ROLE, unique)))
                .allMatch(JsonNode::isMissingNode);
    }

    @Test
    void anObjectThatIsBeingDeletedIsWaitedForBeforeAnyWrite() {
        here.create(Kind.SERVICE_ACCOUNT, "operator", "metadata: {finalizers: [example.com/hold]}");
        here.delete(Kind.SERVICE_ACCOUNT, "operator");
        here.offer(bundle("app", "1.0.0")).subscribe("app", "1.0.0");
        eventually(() -> assertThat(JsonTrees.text(here.condition("app", "Ready"), "/message"))
                .contains("waiting for the old ServiceAccount"));
        assertThat(here.tenant.list(Kind.CSV)).isEmpty();

        here.patch(Kind.SERVICE_ACCOUNT, "operator", "metadata: {finalizers: null}");

        here.run("app", "1.0.0");
    }

    @Test
    void twoBundlesOfOnePlanAreHeldAgainstEachOther() {
        here.offer(
                bundle("one", "1.0.0").needs("two").ships(Kind.ROLE, "reader", "rules: [%s]", READ_PODS),
                bundle("two", "1.0.0").ships(Kind.ROLE, "reader", "rules: [%s]", READ_NODES));

        assertThat(here.subscribe("one", "1.0.0").awaitCondition("one", "Ready", "OwnershipConflict"))
                .contains("one.v1.0.0", "two.v1.0.0", "Role " + unique + "/reader");
        assertThat(here.tenant.list(Kind.CSV)).isEmpty();
    }

    @Test
    void installsOfOnePackageFollowItsNewestVersion() {
        MadeUpBundle[] bundles = {
            bundle("app", "1.0.0").ships(Kind.CLUSTER_ROLE, unique, "rules: [%s]", READ_PODS),
            bundle("app", "2.0.0").replaces("1.0.0").ships(Kind.CLUSTER_ROLE, unique, "rules: [%s]", READ_NODES)
        };
        there.offer(bundles).install("app", "1.0.0");
        here.offer(bundles).install("app", "1.0.0").install("app", "2.0.0");

        there.uninstall("app");
        there.install("app", "1.0.0");
        assertThat(here.get(Kind.CLUSTER_ROLE, unique).path("rules")).containsExactly(yaml(READ_NODES));

        here.uninstall("app");
        there.install("app", "2.0.0").uninstall("app");
        assertThat(here.get(Kind.CLUSTER_ROLE, unique)).isEmpty();
    }

    @Test
    void whatADeletedNamespaceLeftBehindStopsNoLaterInstall() {
        there.offer(bundle("app", "1.0.0").ships(Kind.CLUSTER_ROLE, unique, "rules: [%s]", READ_PODS))
                .install("app", "1.0.0");
        there.close();
        there.awaitGone(Kind.RELEASE, "app");
        there.awaitGone(Kind.CSV, "app.v1.0.0");

        here.offer(bundle("app", "2.0.0").ships(Kind.CLUSTER_ROLE, unique, "rules: [%s]", READ_NODES))
                .install("app", "2.0.0");

        assertThat(here.get(Kind.CLUSTER_ROLE, unique).path("rules")).containsExactly(yaml(READ_NODES));
    }

    @Test
    void anOperatorThatServesANamespaceFromAnotherMeetsDependenciesAndIsNotInstalledTwice() {
        there.tenant.setStatus(
                Kind.OPERATOR_GROUP, "group", object("namespaces", List.of(there.namespace, here.namespace)));
        there.offer(bundle("base", "1.0.0")).install("base", "1.0.0");
        here.offer(bundle("base", "1.0.0"), bundle("app", "1.0.0").needs("base"))
                .install("app", "1.0.0");

        assertThat(here.subscribe("base", "1.0.0")
                        .awaitCondition("base", "ResolutionFailed", "ConstraintsNotSatisfiable"))
                .startsWith("base.v1.0.0 is installed in namespace " + there.namespace);
        assertThat(here.tenant.list(Kind.CSV)).extracting(JsonTrees::name).containsExactly("app.v1.0.0");
        assertThat(here.tenant.list(Kind.INSTALL_PLAN)).hasSize(1);

        there.delete(Kind.SUBSCRIPTION, "base");
        there.delete(Kind.CSV, "base.v1.0.0");
        here.run("base", "1.0.0");
    }

    @Test
    void whatManifestsPickedUpInTheirAuthorsClusterIsLeftOut() {
        String stale = """
                metadata:
                  labels: {olm.owner: old.v1, olm.owner.kind: ClusterServiceVersion, olm.owner.namespace: dev}
                  annotations: {olm4j.io/adopt: 'true'}
                  ownerReferences:
                    - {apiVersion: v1, kind: ConfigMap, name: gone, uid: 0000-1}
                    - {apiVersion: operators.coreos.com/v1alpha1, kind: ClusterServiceVersion, name: old.v1, uid: 0000-2}
                """;
        here.offer(bundle("app", "1.0.0")
                .with(
                        "/metadata",
                        "{labels: {olm.copiedFrom: dev}, annotations: {olm.operatorNamespace: dev, olm.targetNamespaces: dev}}")
                .ships(Kind.ROLE, "reader", stale));

        here.install("app", "1.0.0");

        assertThat(here.get(Kind.CSV, "app.v1.0.0").path("metadata").toString()).doesNotContain("dev");
        assertThat(here.get(Kind.ROLE, "reader").path("metadata").toString())
                .contains("reader")
                .doesNotContain("old.v1", "gone", "adopt");
    }

    @Test
    void anOperatorThatIsMarkedAsAnotherNamespacesIsNamedAndLosesNothing() {
        here.offer(bundle("app", "1.0.0").ships(Kind.ROLE, "reader", "rules: [%s]", READ_PODS))
                .install("app", "1.0.0");
        String role = JsonTrees.uid(here.get(Kind.ROLE, "reader"));

        here.patch(Kind.CSV, "app.v1.0.0", "metadata: {annotations: {olm.operatorNamespace: elsewhere}}");

        assertThat(here.awaitCondition("app", "Ready", "OwnershipConflict"))
                .contains("olm.operatorNamespace names namespace elsewhere");
        assertThat(JsonTrees.uid(here.get(Kind.ROLE, "reader"))).isEqualTo(role);

        here.patch(Kind.CSV, "app.v1.0.0", "metadata: {annotations: {olm.operatorNamespace: null}}");
        here.awaitCondition("app", "Ready", "InstallSucceeded");
    }
}
