package io.olm4j.k8s.e2e;

import static io.olm4j.k8s.e2e.support.Cluster.CLIENT;
import static io.olm4j.k8s.e2e.support.Cluster.assumeRealPods;
import static io.olm4j.k8s.e2e.support.Cluster.eventually;
import static io.olm4j.k8s.e2e.support.Cluster.script;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Pod;
import io.olm4j.k8s.e2e.support.Tenant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Every pod gets a proxy as its first container, and only the kubelet can reach the bundles' registry. */
class MeshTest {

    @Test
    void oneCatalogPodServesAndABundleIsUnpackedByAPod() {
        assumeRealPods();
        try (Tenant tenant = Tenant.restricted().withPolicy("sidecar")) {
            script(Map.of("BUNDLE_HOST", "mirrored.test"), "push-sample", tenant.image("catalog"), "1.0.0");
            tenant.addExtractedCatalog(tenant.image("catalog"));
            tenant.addGroupForAllNamespaces();
            tenant.subscribe("greeter", "Manual");

            eventually(
                    () -> assertThat(tenant.kubectl("get", "installplans", "-o", "jsonpath={.items[*].status.phase}"))
                            .as("%s", tenant.subscription("greeter").conditions())
                            .isEqualTo("RequiresApproval"));
            assertThat(tenant.names("clusterserviceversions")).doesNotContain("greeter.v1.0.0");
            Pod catalog = onlyCatalogPod(tenant);
            assertThat(catalog.getSpec().getContainers().getFirst().getName()).isEqualTo("istio-proxy");

            tenant.kubectl(
                    "patch",
                    "installplan",
                    tenant.names("installplans").getFirst(),
                    "--type=merge",
                    "-p",
                    "{\"spec\": {\"approved\": true}}");

            tenant.awaitSucceeded("greeter", "1.0.0");
            assertThat(onlyCatalogPod(tenant).getMetadata().getUid())
                    .isEqualTo(catalog.getMetadata().getUid());
            eventually(() -> assertThat(pods(tenant, "operatorframework.io/bundle-unpack-ref"))
                    .isEmpty());
        }
    }

    private static Pod onlyCatalogPod(Tenant tenant) {
        List<Pod> pods = pods(tenant, "olm.catalogSource=catalog");
        assertThat(pods).hasSize(1);
        return pods.getFirst();
    }

    private static List<Pod> pods(Tenant tenant, String selector) {
        return CLIENT.pods()
                .inNamespace(tenant.namespace())
                .withLabelSelector(selector)
                .list()
                .getItems();
    }
}
