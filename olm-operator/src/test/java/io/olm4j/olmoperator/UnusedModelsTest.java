package io.olm4j.olmoperator;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Status;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import org.junit.jupiter.api.Test;

@QuarkusTest
class UnusedModelsTest {
    @Inject
    KubernetesClient client;

    @Test
    void theClientKnowsNoKindButStatus() {
        var known = client.getKubernetesSerialization();
        assertThat(known.getRegisteredKubernetesResource("v1", "Status")).isEqualTo(Status.class);
        assertThat(known.getRegisteredKubernetesResource("v1", "PersistentVolume"))
                .isNull();
        assertThat(known.getRegisteredKubernetesResource("coordination.k8s.io/v1", "Lease"))
                .isNull();
        assertThat(known.getRegisteredKubernetesResource("batch/v1", "CronJob")).isNull();
    }
}
