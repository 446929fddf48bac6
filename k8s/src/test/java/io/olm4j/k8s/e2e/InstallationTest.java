package io.olm4j.k8s.e2e;

import static io.olm4j.k8s.e2e.support.Cluster.CLIENT;
import static io.olm4j.k8s.e2e.support.Cluster.assumeRealPods;
import static io.olm4j.k8s.e2e.support.Cluster.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.apps.DeploymentSpec;
import io.olm4j.k8s.e2e.support.Cluster;
import io.olm4j.k8s.e2e.support.Dist;
import io.olm4j.k8s.e2e.support.Scrape;
import io.olm4j.k8s.e2e.support.Tenant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InstallationTest {

    private static final List<String> SERVICES = List.of("olm-operator", "catalog-operator", "packageserver");

    @Test
    void eachServiceRunsRestrictedUnderItsOwnAccountFromAPinnedImage() {
        List<Pod> pods = SERVICES.stream().map(InstallationTest::podOf).toList();

        assertThat(CLIENT.namespaces().withName("olm").get().getMetadata().getLabels())
                .containsEntry("pod-security.kubernetes.io/enforce", "restricted");
        assertThat(pods)
                .extracting(pod -> pod.getSpec().getServiceAccountName())
                .doesNotHaveDuplicates();
        assertThat(pods).allSatisfy(pod -> {
            Container container = pod.getSpec().getContainers().getFirst();
            assertThat(container.getSecurityContext().getReadOnlyRootFilesystem())
                    .isTrue();
            assertThat(container.getImage())
                    .matches(".*/olm4j/" + container.getName() + ":[0-9.]+@sha256:[0-9a-f]{64}");
            assertThat(pod.getStatus().getContainerStatuses().getFirst().getRestartCount())
                    .isZero();
        });
    }

    @ParameterizedTest
    @CsvSource({"olm-operator, csv_count", "catalog-operator, subscription_count"})
    void operatorsServeHealthToAllAndMetricsOnlyToAnAuthorisedTokenOverTls(String service, String metric) {
        assumeRealPods();
        Pod pod = podOf(service);
        try (Tenant scraper = Tenant.restricted()) {
            scraper.kubectl("create", "serviceaccount", "scraper");
            String token = scraper.kubectl("create", "token", "scraper");
            assertThat(Scrape.of(pod, "health", "http", "/healthz", "")).contains("UP");
            assertThat(Scrape.of(pod, "metrics", "https", "/metrics", "")).isEqualTo("401");
            assertThat(Scrape.of(pod, "metrics", "https", "/metrics", token)).isEqualTo("403");

            scraper.kubectl(
                    "create",
                    "clusterrolebinding",
                    scraper.namespace(),
                    "--clusterrole=olm4j-metrics-reader",
                    "--serviceaccount=" + scraper.namespace() + ":scraper");
            eventually(() -> assertThat(Scrape.of(pod, "metrics", "https", "/metrics", token))
                    .contains("\n" + metric + " "));
            for (String path : List.of("/metrics", "/metrics/", "//metrics", "/healthz/../metrics", "/q/metrics")) {
                assertThat(Scrape.of(pod, "health", "http", path, token))
                        .as(path)
                        .matches("(?s).*40[34]");
            }
        }
    }

    @Test
    void deployingAgainChangesNoWorkload() {
        List<DeploymentSpec> before = specs();

        Dist.run("deploy").successfulOutput();

        assertThat(specs()).isEqualTo(before);
    }

    private static List<DeploymentSpec> specs() {
        return SERVICES.stream()
                .map(name -> Cluster.existing(Deployment.class, "olm", name).getSpec())
                .toList();
    }

    private static Pod podOf(String service) {
        return CLIENT.pods()
                .inNamespace("olm")
                .withLabel("app", service)
                .list()
                .getItems()
                .getFirst();
    }
}
