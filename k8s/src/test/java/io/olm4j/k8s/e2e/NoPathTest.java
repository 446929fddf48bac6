package io.olm4j.k8s.e2e;

import static io.olm4j.k8s.e2e.support.Cluster.CLIENT;
import static io.olm4j.k8s.e2e.support.Cluster.assumeRealPods;
import static io.olm4j.k8s.e2e.support.Cluster.eventually;
import static io.olm4j.k8s.e2e.support.Cluster.existing;
import static io.olm4j.k8s.e2e.support.Cluster.kubectl;
import static org.assertj.core.api.Assertions.assertThat;

import io.olm4j.api.csv.ClusterServiceVersion;
import io.olm4j.api.csv.CsvPhase;
import io.olm4j.k8s.e2e.support.Cluster;
import io.olm4j.k8s.e2e.support.Deadline;
import io.olm4j.k8s.e2e.support.Doctor;
import io.olm4j.k8s.e2e.support.Firewall;
import io.olm4j.k8s.e2e.support.PackageServer;
import io.olm4j.k8s.e2e.support.Tenant;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The control plane cannot reach a pod, as behind a cloud's firewall or across an overlay network. */
@Tag("long")
class NoPathTest {
    private static final String GREETER = "greeter.v1.0.0";

    @BeforeAll
    static void needsANetwork() {
        assumeRealPods();
    }

    @Test
    void packageServerIsDiagnosedAndWithdrawnAndComesBack() {
        try (Firewall _ = Firewall.blocking(5443)) {
            PackageServer.assertDiagnosedAndHarmless(
                    "on port 5443", "firewall rule", "hostNetwork", "service mesh", "failing or missing response");
        }

        Deadline.within(Duration.ofMinutes(2), "The recovery", () -> {
            assertThat(PackageServer.status().phase()).isEqualTo(CsvPhase.SUCCEEDED);
            kubectl("get", "packagemanifests").successfulOutput();
        });
        assertThat(Doctor.fromLaptop().findingsIn("olm")).isEmpty();
    }

    @Test
    void aRolloutWithdrawsNothing() {
        String uid = uidOf(PackageServer.API_SERVICE);

        kubectl("-n", "olm", "rollout", "restart", "deployment/packageserver").successfulOutput();
        kubectl("-n", "olm", "rollout", "status", "deployment/packageserver").successfulOutput();

        eventually(() -> kubectl("get", "packagemanifests").successfulOutput());
        assertThat(uidOf(PackageServer.API_SERVICE)).isEqualTo(uid);
    }

    @Test
    void anotherOperatorGetsTheSameDiagnosisAndStaysRegistered() {
        try (Tenant tenant = Tenant.restricted()) {
            Cluster.script(Map.of(), "push-sample", tenant.image("catalog"), "1.0.0");
            tenant.addExtractedCatalog(tenant.image("catalog"));
            tenant.addGroupForAllNamespaces();
            try (Firewall _ = Firewall.blocking(8443)) {
                tenant.subscribe("greeter");
                eventually(() -> assertThat(message(tenant)).contains("APIService", "its pods on port 8443"));
                assertThat(Doctor.fromLaptop().findingsIn(""))
                        .anySatisfy(finding -> assertThat(finding).contains("v1.info.sample.olm4j.io", "port 8443"));
                assertThat(uidOf("v1.info.sample.olm4j.io")).isNotEmpty();

                tenant.kubectl(
                        "patch", "csv", GREETER, "--type=merge", "-p", "{\"spec\": {\"apiservicedefinitions\": null}}");

                eventually(() -> assertThat(message(tenant)).contains("webhooks", "its pods on port 8443"));
                assertThat(Doctor.fromLaptop().findingsIn(tenant.namespace()))
                        .anySatisfy(finding -> assertThat(finding).contains("webhooks", "port 8443"));
                assertThat(tenant.names("validatingwebhookconfigurations"))
                        .anyMatch(name -> name.startsWith("validate.sample.olm4j.io"));
            }
            eventually(() -> assertThat(message(tenant)).isEqualTo("install strategy completed with no errors"));
        }
    }

    private static String message(Tenant tenant) {
        return existing(ClusterServiceVersion.class, tenant.namespace(), GREETER)
                .status()
                .message();
    }

    private static String uidOf(String apiService) {
        return CLIENT.apiServices().withName(apiService).require().getMetadata().getUid();
    }
}
