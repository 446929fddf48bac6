package io.olm4j.olmoperator.csv;

import static io.olm4j.olmoperator.testing.Tenant.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.olmoperator.testing.Manifests;
import io.olm4j.olmoperator.testing.ServingPod;
import io.olm4j.olmoperator.testing.Tenant;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.util.List;
import org.junit.jupiter.api.Test;

@QuarkusTest
class PackageServerCircuitBreakerTest {
    private static final String GROUP = "packages.operators.coreos.com";

    @Inject
    KubernetesClient client;

    @Test
    void aBrokenPackageServerIsDiagnosedWithdrawnAndTakenBack() throws Exception {
        Tenant tenant = new Tenant(client).withGroup();
        Key apiService = Key.clusterScoped("v1." + GROUP);
        try (ServingPod pod = new ServingPod(tenant, "packages")) {
            pod.answerDiscoveryWith(403);
            tenant.api().create(Kind.CSV, Manifests.withApiService(tenant.csv("packages.v1"), GROUP, pod.port()));
            eventually(() -> assertThat(tenant.pods()).isNotEmpty());
            assertThat(tenant.api().get(Kind.API_SERVICE, apiService))
                    .as("before a pod is ready")
                    .isEmpty();
            pod.startPods();

            tenant.awaitState("packages.v1", "Installing/InstallWaiting", "arrive anonymous", ": 403", "withdrawn");
            List<String> history = tenant.history("packages.v1");
            tenant.awaitGone(Kind.API_SERVICE, apiService);
            tenant.awaitState("packages.v1", "Installing/InstallWaiting", "arrive anonymous");

            pod.answerDiscoveryWith(200);
            tenant.awaitState("packages.v1", "Succeeded/InstallSucceeded");
            assertThat(tenant.history("packages.v1").stream().skip(history.size()))
                    .containsExactly("Succeeded/InstallSucceeded");
        } finally {
            tenant.api().delete(Kind.CSV, tenant.key("packages.v1"));
            tenant.awaitGone(Kind.API_SERVICE, apiService);
        }
    }
}
