package io.olm4j.k8s.e2e.support;

import static io.olm4j.k8s.e2e.support.Cluster.CLIENT;
import static io.olm4j.k8s.e2e.support.Cluster.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.VolumeBuilder;
import io.fabric8.kubernetes.api.model.VolumeMountBuilder;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.apps.DeploymentSpec;
import io.fabric8.kubernetes.client.dsl.Resource;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Runs olm-operator's Deployment in other ways than it was deployed, and puts it back at the end. */
public final class OlmOperatorPods implements AutoCloseable {
    public static final int HTTPS_PORT = 8443;
    public static final Tenant HOME = new Tenant("olm");

    private static final String NAME = "olm-operator";

    private final Resource<Deployment> deployment =
            CLIENT.apps().deployments().inNamespace(HOME.namespace()).withName(NAME);
    private final Deployment deployed = deployment.require();

    public void scale(int replicas) {
        run(spec -> spec.setReplicas(replicas));
    }

    public void addFlags(String... flags) {
        run(spec -> container(spec).getArgs().addAll(List.of(flags)));
    }

    public void serveHttps(String secret) {
        run(spec -> {
            spec.getTemplate()
                    .getSpec()
                    .getVolumes()
                    .add(new VolumeBuilder()
                            .withName("tls")
                            .withNewSecret()
                            .withSecretName(secret)
                            .endSecret()
                            .build());
            Container container = container(spec);
            container
                    .getVolumeMounts()
                    .add(new VolumeMountBuilder()
                            .withName("tls")
                            .withMountPath("/tls")
                            .build());
            container.getArgs().addAll(List.of("--tls-cert", "/tls/tls.crt", "--tls-key", "/tls/tls.key"));
            Stream.of(container.getStartupProbe(), container.getLivenessProbe(), container.getReadinessProbe())
                    .forEach(probe -> {
                        probe.getHttpGet().setScheme("HTTPS");
                        probe.getHttpGet().getPort().setValue(HTTPS_PORT);
                    });
        });
    }

    public List<Pod> pods() {
        return CLIENT.pods()
                .inNamespace(HOME.namespace())
                .withLabel("app", NAME)
                .list()
                .getItems();
    }

    public String leaseHolder() {
        return HOME.kubectl("get", "lease", NAME, "-o", "jsonpath={.spec.holderIdentity}");
    }

    @Override
    public void close() {
        run(_ -> {});
    }

    private void run(Consumer<DeploymentSpec> change) {
        DeploymentSpec spec =
                CLIENT.getKubernetesSerialization().clone(deployed).getSpec();
        change.accept(spec);
        eventually(() -> {
            Deployment current = deployment.require();
            current.setSpec(spec);
            CLIENT.resource(current).update();
        });
        HOME.kubectl("rollout", "status", "deployment", NAME, "--timeout=240s");
        eventually(() -> assertThat(pods()).hasSize(spec.getReplicas()));
    }

    private static Container container(DeploymentSpec spec) {
        return spec.getTemplate().getSpec().getContainers().getFirst();
    }
}
