package io.olm4j.olmoperator.csv;

import static io.olm4j.olmoperator.testing.Manifests.withSpec;
import static io.olm4j.olmoperator.testing.Tenant.eventually;
import static io.olm4j.testing.MadeUpBundle.yaml;
import static io.restassured.RestAssured.get;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.informers.ResourceEventHandler;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.json.JsonTrees;
import io.olm4j.olmoperator.testing.Manifests;
import io.olm4j.olmoperator.testing.Tenant;
import io.olm4j.testing.ApiServerResource;
import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
@QuarkusTestResource(ApiServerResource.class)
class InstallationTest {
    @Inject
    KubernetesClient client;

    private Tenant tenant;

    @BeforeEach
    void newTenant() {
        tenant = new Tenant(client);
    }

    @Test
    void installsOnceThereIsAGroupAndRecordsEachStep() {
        tenant.api().create(Kind.CSV, tenant.csv("app.v1"));
        tenant.awaitState("app.v1", "Failed/NoOperatorGroup");
        assertThat(series("csv_abnormal"))
                .singleElement()
                .asString()
                .contains("phase=\"Failed\"", "reason=\"NoOperatorGroup\"");

        tenant.withGroup().awaitState("app.v1", "Installing/InstallWaiting", "deployment app");
        tenant.runUntilSucceeded("app.v1");

        assertThat(tenant.history("app.v1"))
                .containsExactly(
                        "Failed/NoOperatorGroup",
                        "Pending/RequirementsUnknown",
                        "InstallReady/AllRequirementsMet",
                        "Installing/InstallSucceeded",
                        "Installing/InstallWaiting",
                        "Succeeded/InstallSucceeded");
        assertThat(tenant.get(Kind.DEPLOYMENT, "app")
                        .at("/spec/template/metadata/annotations/olm.targetNamespaces")
                        .asText())
                .isEqualTo(tenant.namespace());
        eventually(() -> assertThat(tenant.api().list(Kind.EVENT, tenant.namespace(), ""))
                .filteredOn(event -> event.at("/involvedObject/name").asText().equals("app.v1"))
                .extracting(event ->
                        event.path("type").asText() + " " + event.path("reason").asText())
                .containsExactlyInAnyOrder(
                        "Warning NoOperatorGroup",
                        "Normal RequirementsUnknown",
                        "Normal AllRequirementsMet",
                        "Normal InstallSucceeded",
                        "Normal InstallWaiting",
                        "Normal InstallSucceeded"));
        assertThat(series("csv_abnormal")).isEmpty();
        assertThat(series("csv_succeeded"))
                .singleElement()
                .asString()
                .contains("version=\"1.0.0\"")
                .endsWith(" 1.0");

        tenant.api().delete(Kind.CSV, tenant.key("app.v1"));
        eventually(() -> assertThat(series("")).isEmpty());
    }

    @Test
    void servesProbesAndMetricsUnderTheirExactNames() {
        eventually(() -> get("/readyz").then().statusCode(200));
        get("/healthz").then().statusCode(200);
        assertThat(get("/metrics").asString())
                .containsPattern("(?m)^csv_count \\d")
                .containsPattern("(?m)^csv_upgrade_count \\d");
    }

    @Test
    void namesEachUnmetRequirementAndAcceptsAnyRoleThatGrantsARule() {
        ObjectNode csv = Manifests.owningWidgets(tenant.withGroup().csv("app.v1"), tenant.apiGroup());
        withSpec(
                csv,
                "{minKubeVersion: 1.20.0, nativeAPIs: [{group: '', version: v1, kind: Pod}, {group: apps, version: v1, kind: Deployment}]}");
        csv.withObject("/spec/install/spec")
                .setAll(
                        yaml(
                                "permissions: [{serviceAccountName: app, rules: [{apiGroups: [''], resources: [pods], verbs: [get, list]}]}]"));
        tenant.api().create(Kind.CSV, csv);
        tenant.awaitState("app.v1", "Pending/RequirementsNotMet", "widgets." + tenant.apiGroup(), "ServiceAccount app");

        tenant.api().create(Kind.CRD, Manifests.crd(tenant.apiGroup()));
        tenant.create(Kind.SERVICE_ACCOUNT, "app", "{}");
        tenant.awaitState("app.v1", "Pending/RequirementsNotMet", "no role grants it namespaced rule:", "pods");

        tenant.create(
                Kind.ROLE_BINDING,
                "viewers",
                "{roleRef: {kind: ClusterRole, name: view}, subjects: [{kind: Group, name: 'system:serviceaccounts'}]}");
        tenant.runUntilSucceeded("app.v1");

        tenant.api().delete(Kind.ROLE_BINDING, tenant.key("viewers"));
        tenant.awaitState("app.v1", "Pending/RequirementsNotMet", "pods");
    }

    @Test
    void theFirstRolloutHasTheSubscriptionsConfig() {
        tenant.withGroup()
                .create(
                        Kind.SUBSCRIPTION,
                        "app",
                        "spec: {name: app, source: any, sourceNamespace: olm, config: {env: [{name: MODE, value: quiet}]}}");
        ObjectNode csv = tenant.csv("app.v1");
        csv.withObject("/metadata/annotations")
                .put(
                        "operatorframework.io/properties",
                        yaml("properties: [{type: olm.package, value: {packageName: app}}]")
                                .toString());
        tenant.install(csv);

        assertThat(tenant.get(Kind.DEPLOYMENT, "app")
                        .at("/metadata/annotations")
                        .path("deployment.kubernetes.io/revision")
                        .asText())
                .isEqualTo("1");
        assertThat(firstVariable()).isEqualTo("quiet");

        tenant.patch(Kind.SUBSCRIPTION, "app", "spec: {config: {env: [{name: MODE, value: loud}]}}");
        eventually(() -> assertThat(firstVariable()).isEqualTo("loud"));
    }

    @Test
    void objectsAreCreatedWithTheOperatorsLabel() {
        String label = "operators.coreos.com/app." + tenant.namespace();
        ObjectNode csv = tenant.withGroup().csv("app.v1");
        csv.withObject("/metadata/labels").put(label, "");
        List<Map<String, String>> labelsAtFirst = new CopyOnWriteArrayList<>();

        try (var _ = client.apps()
                .deployments()
                .inNamespace(tenant.namespace())
                .inform()
                .addEventHandler(new ResourceEventHandler<>() {
                    @Override
                    public void onAdd(Deployment added) {
                        labelsAtFirst.add(added.getMetadata().getLabels());
                    }

                    @Override
                    public void onUpdate(Deployment before, Deployment after) {}

                    @Override
                    public void onDelete(Deployment deleted, boolean unseen) {}
                })) {
            tenant.install(csv);
            eventually(() -> assertThat(labelsAtFirst).singleElement().matches(labels -> labels.containsKey(label)));
        }
    }

    @Test
    void aLostPodNeverReinstallsAndALongOutageFailsOnlyOnce() {
        tenant.withGroup().install(tenant.csv("app.v1"));
        List<String> installed = tenant.history("app.v1");
        JsonNode generation = tenant.get(Kind.DEPLOYMENT, "app").at("/metadata/generation");

        tenant.api().delete(Kind.POD, Key.of(tenant.pods().getFirst()));
        eventually(() -> assertThat(
                        JsonTrees.isTrue(JsonTrees.condition(tenant.get(Kind.DEPLOYMENT, "app"), "Available")))
                .isFalse());
        eventually(() -> {
            ObjectNode status = tenant.get(Kind.DEPLOYMENT, "app").retain("status");
            ((ObjectNode) JsonTrees.condition(status, "Available")).put("lastTransitionTime", "2020-01-01T00:00:00Z");
            tenant.api().patchStatus(Kind.DEPLOYMENT, tenant.key("app"), status);
            assertThat(tenant.history("app.v1")).contains("Failed/ComponentUnhealthy");
        });
        tenant.runUntilSucceeded("app.v1");

        assertThat(tenant.history("app.v1").stream().skip(installed.size()))
                .containsExactly("Failed/ComponentUnhealthy", "Succeeded/InstallSucceeded");
        assertThat(tenant.get(Kind.DEPLOYMENT, "app").at("/metadata/generation"))
                .isEqualTo(generation);
    }

    @Test
    void restoresADeletedDeploymentAndRemovesOneThatIsNoLongerListed() {
        tenant.withGroup().install(tenant.csv("app.v1"));
        Instant earliestReturn = Instant.now().plus(RecreationDelay.PERIOD);
        tenant.api().delete(Kind.DEPLOYMENT, tenant.key("app"));
        eventually(() -> tenant.get(Kind.DEPLOYMENT, "app"));
        assertThat(Instant.now()).isAfter(earliestReturn);

        tenant.patch(
                Kind.CSV, "app.v1", "spec: {install: %s}", tenant.csv("other").at("/spec/install"));
        tenant.awaitGone(Kind.DEPLOYMENT, tenant.key("app"));
        tenant.runUntilSucceeded("app.v1");
    }

    @Test
    void showsWhyPodsDoNotStart() {
        tenant.withGroup().api().create(Kind.CSV, tenant.csv("app.v1"));
        eventually(() -> tenant.api().patchStatus(Kind.POD, Key.of(tenant.pods().getFirst()), yaml("""
                status:
                  containerStatuses:
                    - {name: manager, image: x, state: {waiting: {reason: ErrImagePull, message: manifest unknown}}}
                """)));
        tenant.awaitState(
                "app.v1", "Installing/InstallWaiting", "container manager", "ErrImagePull", "manifest unknown");

        ObjectNode refused = tenant.csv("refused.v1");
        refused.withObject("/spec/install/spec/deployments/0/spec/template/spec")
                .put("serviceAccountName", "nobody");
        tenant.api().create(Kind.CSV, refused);
        tenant.awaitState("refused.v1", "Installing/InstallWaiting", "its pods are refused", "nobody");
    }

    @Test
    void aMalformedOperatorFailsAloneAndRecoversWhenCorrected() {
        tenant.withGroup();
        ObjectNode misshapen = tenant.csv("misshapen.v1");
        misshapen
                .withObject("/spec/install/spec/deployments/0/spec/template/spec")
                .put("containers", "none");
        ObjectNode rejected = tenant.csv("rejected.v1");
        rejected.withObject("/spec/install/spec/deployments/0/spec").put("replicas", -1);
        ObjectNode unreadable = Manifests.withWebhook(tenant.csv("unreadable.v1"), tenant.apiGroup(), 443);
        unreadable.withObject("/spec/webhookdefinitions/0").put("timeoutSeconds", 1L << 40);
        tenant.api().create(Kind.CSV, unreadable);
        tenant.api().create(Kind.CSV, misshapen);
        tenant.api().create(Kind.CSV, rejected);
        tenant.api().create(Kind.CSV, Manifests.withWebhook(tenant.csv("greedy.v1"), "operators.coreos.com", 443));

        tenant.awaitState("unreadable.v1", "Failed/InvalidInstallStrategy", "timeoutSeconds");
        tenant.awaitState("misshapen.v1", "Failed/InvalidInstallStrategy", "containers");
        tenant.awaitState("rejected.v1", "Failed/InstallComponentFailed", "spec.replicas");
        tenant.awaitState("greedy.v1", "Failed/InvalidWebhookDescription", "operators.coreos.com");
        tenant.install(tenant.csv("sound.v1"));
        for (String name : List.of("misshapen.v1", "rejected.v1", "greedy.v1")) {
            assertThat(tenant.history(name)).doesNotHaveDuplicates();
        }

        tenant.patch(
                Kind.CSV,
                "rejected.v1",
                "spec: {install: %s}",
                tenant.csv("rejected.v1").at("/spec/install"));
        tenant.runUntilSucceeded("rejected.v1");
    }

    private String firstVariable() {
        return tenant.get(Kind.DEPLOYMENT, "app")
                .at("/spec/template/spec/containers/0/env/0/value")
                .asText();
    }

    private List<String> series(String name) {
        return get("/metrics")
                .asString()
                .lines()
                .filter(line -> line.startsWith(name) && line.contains(tenant.namespace()))
                .toList();
    }
}
