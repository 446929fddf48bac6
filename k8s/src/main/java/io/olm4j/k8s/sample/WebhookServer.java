package io.olm4j.k8s.sample;

import static java.util.Objects.requireNonNull;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.List;

/**
 * Serves only those of the sample's endpoints that its arguments name, as do versions of an operator that add or drop
 * one. Like many operators, it does not start without the API in {@code NEEDS_API}.
 */
public final class WebhookServer {
    private WebhookServer() {}

    public static void main(String[] paths) throws IOException, GeneralSecurityException {
        String api = System.getenv().getOrDefault("NEEDS_API", "");
        if (!api.isEmpty()) {
            try (KubernetesClient client = new KubernetesClientBuilder().build()) {
                requireNonNull(client.raw("/apis/" + api), api + " is not served");
            }
        }
        new Endpoints("")
                .serve(
                        new InetSocketAddress(8443),
                        Path.of("/apiserver.local.config/certificates"),
                        List.of(paths)::contains);
    }
}
