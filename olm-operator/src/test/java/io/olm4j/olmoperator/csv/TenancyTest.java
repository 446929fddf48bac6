package io.olm4j.olmoperator.csv;

import static io.olm4j.testing.MadeUpBundle.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.json.JsonTrees;
import io.olm4j.naming.Labels;
import io.olm4j.naming.Meta;
import io.olm4j.olmoperator.testing.Manifests;
import io.olm4j.olmoperator.testing.Tenant;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What one namespace's operators can and cannot do to the rest of the cluster. */
@QuarkusTest
class TenancyTest {
    @Inject
    KubernetesClient client;

    @Test
    void anOperatorGetsNothingThatTheGroupsAccountLacks() {
        Tenant tenant = new Tenant(client);
        tenant.create(Kind.SERVICE_ACCOUNT, "installer", "{}");
        tenant.withGroup("serviceAccountName: installer, targetNamespaces: [" + tenant.namespace() + "]");
        tenant.api().create(Kind.CSV, tenant.csv("plain.v1"));
        tenant.awaitState("plain.v1", "Failed/InstallComponentFailedNoRetry", "Deployment plain", "installer");

        tenant.create(
                Kind.ROLE_BINDING,
                "installer",
                "{roleRef: {kind: ClusterRole, name: admin}, subjects: [{kind: ServiceAccount, name: installer}]}");
        tenant.runUntilSucceeded("plain.v1");
        assertThat(tenant.history("plain.v1"))
                .containsOnlyOnce("Failed/InstallComponentFailedNoRetry", "Pending/DetectedClusterChange");

        tenant.api().create(Kind.CSV, Manifests.withWebhook(tenant.csv("hooked.v1"), tenant.apiGroup(), 443));
        tenant.awaitState("hooked.v1", "Failed/InstallComponentFailedNoRetry", "ClusterRoleBinding", "installer");
        for (Kind kind : List.of(Kind.CLUSTER_ROLE_BINDING, Kind.VALIDATING_WEBHOOKS)) {
            assertThat(madeFor(tenant, kind)).isEmpty();
        }
    }

    @Test
    void anAccountThatMayBindRolesStillGetsNoWebhookAndNoApiService() {
        Tenant tenant = new Tenant(client);
        String group = tenant.apiGroup();
        Key rights = Key.clusterScoped(tenant.namespace());
        tenant.create(Kind.SERVICE_ACCOUNT, "installer", "{}");
        tenant.api().create(Kind.CLUSTER_ROLE, Kind.CLUSTER_ROLE.blank(rights).setAll(yaml("""
                rules: [{apiGroups: ['', apps, rbac.authorization.k8s.io], resources: ['*'], verbs: ['*']}]
                """)));
        tenant.api()
                .create(
                        Kind.CLUSTER_ROLE_BINDING,
                        Kind.CLUSTER_ROLE_BINDING.blank(rights).setAll(yaml("""
                roleRef: {kind: ClusterRole, name: %1$s}
                subjects: [{kind: ServiceAccount, namespace: %1$s, name: installer}]
                """, tenant.namespace())));
        tenant.api().create(Kind.CRD, Manifests.crd(group));
        ObjectNode converter =
                Manifests.withSpec(Manifests.owningWidgets(tenant.csv("converter.v1"), group), """
                installModes: [{type: AllNamespaces, supported: true}]
                webhookdefinitions:
                - {type: ConversionWebhook, generateName: convert.%1$s, deploymentName: converter,
                   admissionReviewVersions: [v1], sideEffects: None, conversionCRDs: [widgets.%1$s]}
                """, group);
        Map<String, ObjectNode> byRefusedResource = Map.of(
                "validatingwebhookconfigurations", Manifests.withWebhook(tenant.csv("admitter.v1"), group, 443),
                "apiservices", Manifests.withApiService(tenant.csv("extender.v1"), "api." + group, 443),
                "customresourcedefinitions", converter);

        tenant.withGroup("serviceAccountName: installer");
        byRefusedResource.forEach((resource, csv) -> {
            tenant.api().create(Kind.CSV, csv);
            tenant.awaitState(Key.of(csv).name(), "Failed/InstallComponentFailedNoRetry", resource, "installer");
            tenant.api().delete(Kind.CSV, Key.of(csv));
        });
        tenant.api().delete(Kind.OPERATOR_GROUP, tenant.key("group"));
    }

    @Test
    void twoInstallsOfOneOperatorKeepTheirOwnBindings() {
        Tenant first = new Tenant(client).withGroup();
        Tenant second = new Tenant(client).withGroup();
        List.of(first, second)
                .forEach(
                        tenant -> tenant.install(Manifests.withWebhook(tenant.csv("twin.v1"), tenant.apiGroup(), 443)));
        assertThat(madeFor(first, Kind.CLUSTER_ROLE_BINDING))
                .containsExactly(Key.clusterScoped("twin-service-system:auth-delegator"));

        first.api().delete(Kind.CSV, first.key("twin.v1"));
        first.awaitGone(Kind.CSV, first.key("twin.v1"));

        assertThat(madeFor(first, Kind.ROLE_BINDING)).isEmpty();
        assertThat(madeFor(second, Kind.ROLE_BINDING))
                .containsExactly(new Key("kube-system", "twin-service-auth-reader:" + second.namespace()));
        assertThat(madeFor(second, Kind.CLUSTER_ROLE_BINDING)).hasSize(1);
        assertThat(madeFor(second, Kind.VALIDATING_WEBHOOKS)).hasSize(1);
    }

    @Test
    void ownerLabelsThatNameAnotherNamespaceChangeNothingThere() {
        Tenant owner = new Tenant(client).withGroup();
        Tenant other = new Tenant(client).withGroup();
        owner.install(owner.csv("app.v1"));
        JsonNode generation = owner.get(Kind.DEPLOYMENT, "app").at("/metadata/generation");
        ObjectNode forged = JsonTrees.object(Labels.ownedBy(Kind.CSV.name(), owner.namespace(), "app.v1"))
                .put(Labels.MANAGED, "true");

        ObjectNode csv = other.csv("app.v1");
        csv.withObject("/spec/install/spec/deployments/0").set("label", forged);
        other.install(csv);
        assertThat(Meta.of(other.get(Kind.DEPLOYMENT, "app")).labelledCsv()).contains(other.key("app.v1"));
        other.api().delete(Kind.CSV, other.key("app.v1"));
        other.awaitGone(Kind.CSV, other.key("app.v1"));
        assertThat(owner.get(Kind.DEPLOYMENT, "app").at("/metadata/generation")).isEqualTo(generation);

        ObjectNode bystander = Kind.DEPLOYMENT
                .blank(other.key("bystander"))
                .set("spec", csv.at("/spec/install/spec/deployments/0/spec"));
        bystander.withObject("/metadata").set("labels", forged);
        other.api().create(Kind.DEPLOYMENT, bystander);
        owner.api().delete(Kind.CSV, owner.key("app.v1"));
        owner.awaitGone(Kind.CSV, owner.key("app.v1"));
        assertThat(Meta.of(other.get(Kind.DEPLOYMENT, "bystander")).deleting()).isFalse();
    }

    @Test
    void anApiServiceOfAnotherIsNeitherAdoptedNorDeleted() {
        Tenant tenant = new Tenant(client).withGroup();
        Key name = Key.clusterScoped("v1." + tenant.apiGroup());
        ObjectNode existing = tenant.api()
                .create(
                        Kind.API_SERVICE,
                        Manifests.withSpec(
                                Kind.API_SERVICE.blank(name),
                                "{group: %s, version: v1, groupPriorityMinimum: 1, versionPriority: 1}",
                                tenant.apiGroup()));
        tenant.api().create(Kind.CSV, Manifests.withApiService(tenant.csv("app.v1"), tenant.apiGroup(), 443));
        tenant.awaitState("app.v1", "Failed/OwnerConflict", name.name());

        tenant.api().delete(Kind.CSV, tenant.key("app.v1"));
        tenant.awaitGone(Kind.CSV, tenant.key("app.v1"));

        assertThat(tenant.api().get(Kind.API_SERVICE, name).orElseThrow().path("spec"))
                .isEqualTo(existing.path("spec"));
        tenant.api().delete(Kind.API_SERVICE, name);
    }

    private static List<Key> madeFor(Tenant tenant, Kind kind) {
        return tenant
                .api()
                .list(kind, "", "olm.owner.kind=ClusterServiceVersion,olm.owner.namespace=" + tenant.namespace())
                .stream()
                .map(Key::of)
                .toList();
    }
}
