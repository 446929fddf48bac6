package io.olm4j.olmoperator.csv;

import static io.olm4j.olmoperator.testing.Tenant.eventually;
import static io.olm4j.testing.MadeUpBundle.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.json.JsonTrees;
import io.olm4j.naming.Annotations;
import io.olm4j.naming.Labels;
import io.olm4j.naming.Owners;
import io.olm4j.olmoperator.testing.Manifests;
import io.olm4j.olmoperator.testing.Tenant;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The olm-operator writes over and deletes only what is an operator's own. */
@QuarkusTest
class OwnershipTest {
    private static final String CSV = "app.v1";

    @Inject
    KubernetesClient client;

    private Tenant tenant;

    @BeforeEach
    void newTenant() {
        tenant = new Tenant(client).withGroup();
    }

    @Test
    void whatOnlyCarriesItsLabelsOutlivesTheOperator() {
        tenant.install(Manifests.withWebhook(tenant.csv(CSV), tenant.apiGroup(), 443));
        ObjectNode owner = tenant.create(Kind.CONFIG_MAP, "owner", "{}");
        String labels = "labels: " + tenant.get(Kind.DEPLOYMENT, "app").at("/metadata/labels");
        String owned =
                "ownerReferences: [{apiVersion: v1, kind: ConfigMap, name: owner, uid: " + JsonTrees.uid(owner) + "}]";
        ObjectNode webhook = tenant.api()
                .list(Kind.VALIDATING_WEBHOOKS, "", Labels.OWNER_NAMESPACE + "=" + tenant.namespace())
                .getFirst();
        Map<Key, Kind> others = Map.of(
                create(
                        Kind.DEPLOYMENT,
                        tenant.key("operand"),
                        "{metadata: {%s, %s}, spec: %s}",
                        labels,
                        owned,
                        deploymentSpec("operand")),
                Kind.DEPLOYMENT,
                create(
                        Kind.DEPLOYMENT,
                        tenant.key("canary"),
                        "{metadata: {%s}, spec: %s}",
                        labels,
                        deploymentSpec("canary")),
                Kind.DEPLOYMENT,
                create(
                        Kind.VALIDATING_WEBHOOKS,
                        Key.clusterScoped("copy-" + tenant.namespace()),
                        "metadata: {labels: %s}",
                        webhook.at("/metadata/labels")),
                Kind.VALIDATING_WEBHOOKS);

        // A change that makes it write its objects again, and look for those that it no longer wants.
        tenant.patch(Kind.CSV, CSV, "metadata: {annotations: {again: 'true'}}");
        eventually(() -> assertThat(tenant.get(Kind.DEPLOYMENT, "app")
                        .at("/spec/template/metadata/annotations")
                        .has("again"))
                .isTrue());
        tenant.runUntilSucceeded(CSV);
        tenant.api().delete(Kind.CSV, tenant.key(CSV));
        tenant.awaitGone(Kind.DEPLOYMENT, tenant.key("app"));
        tenant.awaitGone(Kind.VALIDATING_WEBHOOKS, Key.of(webhook));

        others.forEach((key, kind) ->
                assertThat(tenant.api().get(kind, key)).as("%s", key).isPresent());
    }

    @Test
    void usersObjectsOfTheSameNameStopTheInstallUntilTheyAreHandedOver() {
        tenant.create(Kind.DEPLOYMENT, "app", "spec: %s", deploymentSpec("app"));
        ObjectNode service = tenant.create(Kind.SERVICE, "app-service", "spec: {ports: [{port: 80}]}");
        tenant.api().create(Kind.CSV, Manifests.withWebhook(tenant.csv(CSV), tenant.apiGroup(), 443));

        tenant.awaitState(CSV, "Failed/InstallComponentFailed", "Service app-service belongs to", Annotations.ADOPT);
        assertThat(tenant.get(Kind.SERVICE, "app-service")).isEqualTo(service);
        assertThat(tenant.api().list(Kind.SECRET, tenant.namespace(), "")).isEmpty();

        tenant.api().delete(Kind.SERVICE, tenant.key("app-service"));
        tenant.awaitState(CSV, "Failed/InstallComponentFailed", "Deployment app belongs to");
        assertThat(tenant.get(Kind.DEPLOYMENT, "app").at("/metadata/ownerReferences"))
                .isEmpty();

        tenant.patch(Kind.DEPLOYMENT, "app", "metadata: {annotations: {olm4j.io/adopt: 'true'}}");
        tenant.runUntilSucceeded(CSV);
        assertThat(Owners.csvs(tenant.get(Kind.DEPLOYMENT, "app"))).containsExactly(CSV);
    }

    @Test
    void withoutASubscriptionTheConfigIsThatOfTheRelease() {
        String config = "config: {env: [{name: MODE, value: %s}]}";
        createRelease(config.formatted("recorded"));
        tenant.install(tenant.csv(CSV));
        assertThat(mode()).isEqualTo("recorded");

        tenant.create(
                Kind.SUBSCRIPTION,
                "app",
                "spec: {name: app, source: any, sourceNamespace: olm, " + config + "}",
                "subscribed");
        tenant.api()
                .patchStatus(
                        Kind.SUBSCRIPTION,
                        tenant.key("app"),
                        yaml("status: {installedCSV: app.v1, lastUpdated: '2026-01-01T00:00:00Z'}"));
        eventually(() -> assertThat(mode()).isEqualTo("subscribed"));

        tenant.api().delete(Kind.SUBSCRIPTION, tenant.key("app"));
        eventually(() -> assertThat(mode()).isEqualTo("recorded"));
    }

    @Test
    void aPriorityClassIsLeftToTheReleaseThatHasItWhileThereIsOne() {
        Key name = Key.clusterScoped(tenant.namespace());
        createRelease(
                "objects: [{id: {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, plural: priorityclasses, namespace: '', name: %s}, ownership: Shared, uid: '', derived: false, fingerprints: {manifest: ''}}]"
                        .formatted(name));
        create(
                Kind.PRIORITY_CLASS,
                name,
                "{metadata: {labels: %s}, value: 1}",
                JsonTrees.object(Labels.ownedBy(Kind.CSV.name(), tenant.namespace(), CSV)));
        tenant.install(tenant.csv(CSV));

        tenant.api().delete(Kind.CSV, tenant.key(CSV));
        tenant.awaitGone(Kind.DEPLOYMENT, tenant.key("app"));
        assertThat(tenant.api().get(Kind.PRIORITY_CLASS, name)).isPresent();

        tenant.api().delete(Kind.RELEASE, tenant.key("app"));
        tenant.awaitGone(Kind.PRIORITY_CLASS, name);
    }

    private void createRelease(String fields) {
        tenant.create(Kind.RELEASE, "app", """
                spec:
                  packageName: app
                  revisions:
                    - {csv: app.v1, version: 1.0.0, outcome: Succeeded, catalogNamespace: '', catalog: '', image: '',
                       digest: '', properties: '', installPlan: '', serviceAccount: ''}
                  %s
                """, fields);
    }

    private String mode() {
        return JsonTrees.text(tenant.get(Kind.DEPLOYMENT, "app"), "/spec/template/spec/containers/0/env/0/value");
    }

    private JsonNode deploymentSpec(String name) {
        return tenant.csv(name).at("/spec/install/spec/deployments/0/spec");
    }

    private Key create(Kind kind, Key key, String fields, Object... values) {
        ObjectNode object = yaml(fields, values);
        JsonTrees.metadata(object).setAll(JsonTrees.metadata(kind.blank(key)));
        return Key.of(tenant.api()
                .create(kind, object.put("apiVersion", kind.apiVersion()).put("kind", kind.name())));
    }
}
