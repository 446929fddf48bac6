package io.olm4j.olmoperator.csv;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.olm4j.api.Kind;
import io.olm4j.olmoperator.testing.Manifests;
import io.olm4j.olmoperator.testing.Tenant;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import org.junit.jupiter.api.Test;

@QuarkusTest
class WebhookTrialsTest {
    @Inject
    KubernetesClient client;

    @Test
    void aWebhookThatNeverAnswersIsDiagnosedAndStaysRegistered() throws IOException {
        Tenant tenant = new Tenant(client).withGroup();
        String group = tenant.apiGroup();
        try (ServerSocket silent = new ServerSocket(0, 50, InetAddress.getLoopbackAddress())) {
            tenant.create(Kind.SERVICE, "app-service", Manifests.LOOPBACK_SERVICE);
            tenant.api().create(Kind.CRD, Manifests.crd(group));
            ObjectNode csv = Manifests.withWebhook(
                    Manifests.owningWidgets(tenant.csv("app.v1"), group), group, silent.getLocalPort());
            csv.withObject("/spec/webhookdefinitions/0").put("timeoutSeconds", 1);

            tenant.install(csv);

            tenant.awaitState(
                    "app.v1",
                    "Succeeded/InstallSucceeded",
                    "cannot reach its pods on port " + silent.getLocalPort(),
                    "failed calling webhook");
            assertThat(tenant.api().list(Kind.VALIDATING_WEBHOOKS, "", "olm.owner.namespace=" + tenant.namespace()))
                    .hasSize(1);
        } finally {
            tenant.api().delete(Kind.CSV, tenant.key("app.v1"));
        }
    }
}
