package io.olm4j.k8s.sample;

import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.fabric8.kubernetes.client.dsl.base.ResourceDefinitionContext;
import io.fabric8.kubernetes.client.informers.ResourceEventHandler;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.Map;

/** Answers each Greeting in its status, signed with the operator's version. */
public final class Greeter implements ResourceEventHandler<GenericKubernetesResource> {

    private static final ResourceDefinitionContext GREETINGS = new ResourceDefinitionContext.Builder()
            .withGroup("sample.olm4j.io")
            .withVersion("v1")
            .withKind("Greeting")
            .withPlural("greetings")
            .withNamespaced(true)
            .build();

    private final KubernetesClient client;
    private final String version;

    private Greeter(KubernetesClient client, String version) {
        this.client = client;
        this.version = version;
    }

    public static void main(String[] arguments) throws IOException, GeneralSecurityException {
        Map<String, String> environment = System.getenv();
        String version = environment.getOrDefault("GREETER_VERSION", "unknown");
        new Endpoints(version)
                .serve(
                        new InetSocketAddress(environment.getOrDefault("BIND_ADDRESS", "0.0.0.0"), 8443),
                        Path.of(environment.getOrDefault("CERT_DIR", "/apiserver.local.config/certificates")),
                        _ -> true);

        KubernetesClient client = new KubernetesClientBuilder().build();
        client.genericKubernetesResources(GREETINGS).inAnyNamespace().inform(new Greeter(client, version));
    }

    @Override
    public void onAdd(GenericKubernetesResource greeting) {
        String message = "Hello, " + greeting.get("spec", "name") + ", from greeter " + version;
        if (!message.equals(greeting.get("status", "message"))) {
            client.genericKubernetesResources(GREETINGS)
                    .resource(greeting)
                    .subresource("status")
                    .patch(
                            PatchContext.of(PatchType.JSON_MERGE),
                            client.getKubernetesSerialization().asJson(Map.of("status", Map.of("message", message))));
        }
    }

    /** Only a new spec is answered, or two versions of the operator would answer each other during an upgrade. */
    @Override
    public void onUpdate(GenericKubernetesResource before, GenericKubernetesResource after) {
        if (!before.getMetadata().getGeneration().equals(after.getMetadata().getGeneration())) {
            onAdd(after);
        }
    }

    @Override
    public void onDelete(GenericKubernetesResource greeting, boolean finalStateUnknown) {
        // A Greeting owns nothing.
    }
}
