package io.olm4j.olmoperator.csv;

import static io.olm4j.olmoperator.testing.Manifests.withSpec;
import static io.olm4j.olmoperator.testing.Tenant.eventually;
import static io.olm4j.testing.MadeUpBundle.yaml;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.controller.ApiException;
import io.olm4j.csv.Csv;
import io.olm4j.json.JsonTrees;
import io.olm4j.olmoperator.csv.certificates.Keyring;
import io.olm4j.olmoperator.csv.objects.DesiredCsvObjects;
import io.olm4j.olmoperator.csv.phases.CsvLineage;
import io.olm4j.olmoperator.operatorgroup.OperatorGroups;
import io.olm4j.olmoperator.operatorgroup.membership.ResolvedGroup;
import io.olm4j.olmoperator.testing.Manifests;
import io.olm4j.olmoperator.testing.ServingPod;
import io.olm4j.olmoperator.testing.Tenant;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The real API server calls a server that presents the certificates which olm-operator issues. */
@QuarkusTest
class ServingTest {
    @Inject
    KubernetesClient client;

    @Inject
    OperatorGroups groups;

    @Inject
    CsvInstaller installer;

    private Tenant tenant;
    private ServingPod pod;
    private String group;

    @BeforeEach
    void newTenant() throws Exception {
        tenant = new Tenant(client).withGroup("");
        pod = new ServingPod(tenant, "server");
        group = tenant.apiGroup();
        tenant.api().create(Kind.CRD, Manifests.crd(group));
    }

    /** An APIService that is left unanswered would hold up the garbage collector for every other test. */
    @AfterEach
    void uninstall() {
        tenant.api().list(Kind.CSV, tenant.namespace(), "!olm.copiedFrom").forEach(csv -> {
            tenant.api().delete(Kind.CSV, Key.of(csv));
            tenant.awaitGone(Kind.CSV, Key.of(csv));
        });
        tenant.awaitGone(Kind.API_SERVICE, apiService());
        tenant.api().delete(Kind.OPERATOR_GROUP, tenant.key("group"));
        pod.close();
    }

    @Test
    void keepsAnsweringThroughARotationAndAnUpgradeAndLeavesNothingBehind() {
        tenant.api().create(Kind.CSV, operator("server.v1"));
        runUntil(() -> isSucceeded("server.v1"));
        eventually(this::callAllThree);
        Keyring first = keyring();
        JsonNode rotateAt = tenant.get(Kind.CSV, "server.v1").at("/status/certsRotateAt");
        assertThat(JsonTrees.instant(rotateAt)).isEqualTo(first.rotateAt());

        tenant.patch(Kind.CSV, "server.v1", "metadata: {annotations: {%s: once}}", Keyring.ROTATE);
        assertThat(failuresUntil(() -> !keyring().current().equals(first.current())
                        && !keyring().isRotating()
                        && trustedAuthority().equals(keyring().current().ca())))
                .isEmpty();
        Keyring second = keyring();
        assertThat(tenant.pods())
                .extracting(
                        running -> running.at("/metadata/annotations/olmcahash").asText())
                .containsOnly(second.caHash());

        tenant.api().create(Kind.CSV, withSpec(operator("server.v2"), "replaces: server.v1"));
        assertThat(failuresUntil(() ->
                        tenant.api().get(Kind.CSV, tenant.key("server.v1")).isEmpty()))
                .isEmpty();
        int admitted = pod.admissions();
        callAllThree();
        assertThat(pod.admissions()).isGreaterThan(admitted);
        assertThat(keyring().current()).isEqualTo(second.current());

        tenant.api().delete(Kind.CSV, tenant.key("server.v2"));
        tenant.awaitGone(Kind.CSV, tenant.key("server.v2"));
        for (Kind kind :
                List.of(Kind.VALIDATING_WEBHOOKS, Kind.API_SERVICE, Kind.CLUSTER_ROLE_BINDING, Kind.ROLE_BINDING)) {
            eventually(() -> assertThat(tenant.api()
                            .list(
                                    kind,
                                    "",
                                    "olm.owner.kind=ClusterServiceVersion,olm.owner.namespace=" + tenant.namespace()))
                    .isEmpty());
        }
        assertThat(crd().at("/spec/conversion")).isEqualTo(yaml("strategy: None"));
        assertThat(tenant.api().list(widgets("v1"), tenant.namespace(), "")).isNotEmpty();
    }

    @Test
    void restoresWhatIsDeletedAndStillTrustsTheRunningPods() {
        tenant.api().create(Kind.CSV, operator("server.v1"));
        runUntil(() -> isSucceeded("server.v1"));
        Keyring first = keyring();

        tenant.api().delete(Kind.API_SERVICE, apiService());
        eventually(() -> assertThat(tenant.history("server.v1")).contains("Pending/APIServiceResourcesNeedReinstall"));

        tenant.api().delete(Kind.SECRET, tenant.key("server-service-cert"));

        eventually(() -> assertThat(trustedAuthority())
                .contains(first.current().ca(), keyring().current().ca())
                .isNotEqualTo(first.current().ca()));
        eventually(this::callAllThree);
        runUntil(() -> isSucceeded("server.v1"));
    }

    @Test
    void doesNotPutBackKeysThatWereDeletedWhileAnInstallWasUnderWay() {
        tenant.api().create(Kind.CSV, operator("server.v1"));
        runUntil(() -> isSucceeded("server.v1"));
        Csv csv = groups.operator(tenant.key("server.v1")).orElseThrow();
        CsvLineage lineage = CsvLineage.of(csv, List.of(csv));
        ResolvedGroup member = groups.cache().get(tenant.key("group")).orElseThrow();
        Keyring first = keyring();
        Map<String, Keyring> read = Map.of("server", first);
        DesiredCsvObjects blueprint = installer.blueprint(lineage, member, read, Instant.now());

        tenant.api().delete(Kind.SECRET, tenant.key("server-service-cert"));
        eventually(() ->
                assertThat(trustedAuthority()).isNotEqualTo(first.current().ca()));

        assertThatThrownBy(() -> installer.install(blueprint, read, lineage, member))
                .isInstanceOf(ApiException.class)
                .hasMessageContaining("Secret has changed");
        assertThat(keyring().current()).isNotEqualTo(first.current());
    }

    private ObjectNode operator(String name) {
        ObjectNode csv = Manifests.owningWidgets(tenant.csv(name), group);
        Manifests.withApiService(Manifests.withWebhook(csv, group, pod.port()), "api." + group, pod.port());
        csv.withArray("/spec/webhookdefinitions").add(yaml("""
                {type: ConversionWebhook, generateName: convert.%1$s, deploymentName: server, containerPort: %2$d,
                 admissionReviewVersions: [v1], sideEffects: None, conversionCRDs: [widgets.%1$s]}
                """, group, pod.port()));
        return withSpec(csv, "installModes: [{type: AllNamespaces, supported: true}]");
    }

    /** A v2 widget is converted for the webhook and for storage. */
    private void callAllThree() {
        ObjectNode widget = widgets("v2").blank(tenant.key(""));
        widget.withObject("/metadata").put("generateName", "widget-");
        tenant.api().create(widgets("v2"), widget);
        assertThat(tenant.api().get("/apis/api." + group + "/v1")).isPresent();
    }

    private List<String> failuresUntil(Supplier<Boolean> done) {
        List<String> failures = new CopyOnWriteArrayList<>();
        runUntil(() -> {
            try {
                callAllThree();
            } catch (ApiException | AssertionError e) {
                failures.add(e.getMessage());
            }
            return done.get();
        });
        return failures;
    }

    private void runUntil(Supplier<Boolean> done) {
        eventually(() -> {
            pod.startPods();
            assertThat(done.get())
                    .as(() -> tenant.api().list(Kind.CSV, tenant.namespace(), "").stream()
                            .map(csv -> csv.at("/status/message"))
                            .toList()
                            .toString())
                    .isTrue();
        });
    }

    private boolean isSucceeded(String csv) {
        return tenant.get(Kind.CSV, csv).at("/status/phase").asText().equals("Succeeded");
    }

    private Keyring keyring() {
        return Keyring.of(tenant.get(Kind.SECRET, "server-service-cert"));
    }

    private String trustedAuthority() {
        return Keyring.decode(crd().at("/spec/conversion/webhook/clientConfig/caBundle"));
    }

    private ObjectNode crd() {
        return tenant.api().get(Kind.CRD, Key.clusterScoped("widgets." + group)).orElseThrow();
    }

    private Key apiService() {
        return Key.clusterScoped("v1.api." + group);
    }

    private Kind widgets(String version) {
        return new Kind(group + "/" + version, "Widget", "widgets");
    }
}
