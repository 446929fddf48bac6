package io.olm4j.k8s.e2e.support;

import static io.olm4j.k8s.e2e.support.Cluster.CLIENT;
import static io.olm4j.k8s.e2e.support.Cluster.eventually;
import static io.olm4j.k8s.e2e.support.Cluster.existing;
import static io.olm4j.k8s.e2e.support.Cluster.kubectl;
import static io.olm4j.k8s.e2e.support.Deadline.within;
import static org.assertj.core.api.Assertions.assertThat;

import io.olm4j.api.csv.ClusterServiceVersion;
import io.olm4j.api.csv.ClusterServiceVersionStatus;
import io.olm4j.api.csv.CsvPhase;
import io.olm4j.testing.TestApiServer;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.awaitility.Awaitility;

/** What must hold while packageserver is broken, whatever the cause. */
public final class PackageServer {
    public static final String API_SERVICE = "v1.packages.operators.coreos.com";

    private PackageServer() {}

    public static ClusterServiceVersionStatus status() {
        return existing(ClusterServiceVersion.class, "olm", "packageserver").status();
    }

    public static void assertDiagnosedAndHarmless(String... diagnosis) {
        within(
                Duration.ofMinutes(1),
                "The diagnosis",
                () -> assertThat(status().message()).contains(diagnosis));
        ClusterServiceVersionStatus first = status();
        assertThat(first.phase()).isNotEqualTo(CsvPhase.SUCCEEDED);
        assertDoctorSays(Doctor.fromLaptop(), diagnosis);

        String namespace;
        try (Tenant tenant = Tenant.restricted()) {
            namespace = tenant.namespace();
            Cluster.script(Map.of(), "push-sample", tenant.image("catalog"), "1.0.0");
            tenant.addExtractedCatalog(tenant.image("catalog"));
            tenant.addGroupForAllNamespaces();
            tenant.subscribe("greeter");
            tenant.awaitSucceeded("greeter", "1.0.0");
        }
        eventually(() -> assertThat(isRegistered()).as("withdrawn").isFalse());
        eventually(() -> assertThat(isRegistered()).as("on trial").isTrue());
        within(
                Duration.ofSeconds(20),
                "The trial",
                () -> assertThat(isRegistered()).isFalse());

        within(
                Duration.ofSeconds(15),
                "Discovery's recovery",
                () -> kubectl("api-resources").successfulOutput());
        assertDoctorSays(Doctor.inPod("olm"), diagnosis);
        eventually(
                () -> assertThat(CLIENT.namespaces().withName(namespace).get()).isNull());
        assertThat(status().message()).contains(diagnosis).contains("withdrawn");
        assertThat(status().conditions()).as("its history of phases").isEqualTo(first.conditions());
    }

    /** Waits for the APIService to fail, and prints how long that holds up the deletion of a namespace. */
    public static void assertDiscoveryRecovers() {
        String namespace = TestApiServer.newNamespace(CLIENT);
        Awaitility.await()
                .atMost(Duration.ofMinutes(4))
                .until(() -> kubectl("get", "apiservice", API_SERVICE).output().contains("False"));
        Instant failed = Instant.now();
        kubectl("delete", "namespace", namespace, "--wait=false").successfulOutput();
        within(
                Duration.ofSeconds(30),
                "The withdrawal",
                () -> assertThat(isRegistered()).isFalse());
        Duration registered = Duration.between(failed, Instant.now());
        kubectl("wait", "--for=delete", "namespace/" + namespace, "--timeout=30s")
                .successfulOutput();
        System.out.printf(
                "A namespace was gone after %d ms, and the broken APIService after %d ms%n",
                Duration.between(failed, Instant.now()).toMillis(), registered.toMillis());
    }

    private static void assertDoctorSays(Doctor doctor, String... diagnosis) {
        assertThat(doctor.report().at("/findings/0").toString())
                .contains(API_SERVICE)
                .contains(diagnosis);
        assertThat(doctor.findingsIn("olm")).allMatch(finding -> finding.contains("followsFrom"));
    }

    private static boolean isRegistered() {
        return CLIENT.apiServices().withName(API_SERVICE).get() != null;
    }
}
