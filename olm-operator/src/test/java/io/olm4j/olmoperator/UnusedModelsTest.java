package io.olm4j.olmoperator;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import org.junit.jupiter.api.Test;

@QuarkusTest
class UnusedModelsTest {
    @Inject
    KubernetesClient client;

    @Test
    void theClientKnowsOnlyTheKindsThatItBinds() {
        var known = client.getKubernetesSerialization();
        assertThat(known.getRegisteredKubernetesResource("v1", "Namespace")).isEqualTo(Namespace.class);
        assertThat(known.getRegisteredKubernetesResource("coordination.k8s.io/v1", "Lease"))
                .isNull();
        assertThat(known.getRegisteredKubernetesResource("batch/v1", "CronJob")).isNull();
    }
}
