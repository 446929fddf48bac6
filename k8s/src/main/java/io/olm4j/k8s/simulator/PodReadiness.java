package io.olm4j.k8s.simulator;

import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodStatusBuilder;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.discovery.v1.EndpointSliceBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Instant;
import java.util.HashSet;
import java.util.Set;

/** Writes what a kubelet and the EndpointSlice controller would write about a pod that runs. */
final class PodReadiness {

    /** Endpoints may not be on loopback. Nothing dials this address, which is reserved for documentation. */
    private static final String ENDPOINT_ADDRESS = "192.0.2.1";

    private final KubernetesClient client;
    private final Set<String> publishedServices = new HashSet<>();

    PodReadiness(KubernetesClient client) {
        this.client = client;
    }

    static boolean answers(Service service) {
        try (Socket socket = new Socket()) {
            socket.connect(
                    new InetSocketAddress(
                            service.getSpec().getClusterIP(),
                            service.getSpec().getPorts().getFirst().getPort()),
                    1000);
            return true;
        } catch (IOException notYet) {
            return false;
        }
    }

    void markReady(Pod pod, String imageId) {
        if ("Running".equals(pod.getStatus().getPhase())) {
            return;
        }
        String now = Instant.now().toString();
        PodStatusBuilder status = new PodStatusBuilder(pod.getStatus())
                .withPhase("Running")
                .addNewCondition()
                .withType("Ready")
                .withStatus("True")
                .withLastTransitionTime(now)
                .endCondition();
        for (Container container : pod.getSpec().getContainers()) {
            status.addNewContainerStatus()
                    .withName(container.getName())
                    .withImage(container.getImage())
                    .withImageID(imageId)
                    .withReady(true)
                    .withStarted(true)
                    .withRestartCount(0)
                    .withNewState()
                    .withNewRunning(now)
                    .endState()
                    .endContainerStatus();
        }
        client.resource(pod.edit().withStatus(status.build()).build()).updateStatus();
    }

    /** The aggregation layer calls a Service only while it has an endpoint. */
    void publishEndpoint(Service service) {
        if (publishedServices.contains(service.getMetadata().getUid())) {
            return;
        }
        String name = service.getMetadata().getName();
        EndpointSliceBuilder slice = new EndpointSliceBuilder()
                .withNewMetadata()
                .withName(name + "-simulated")
                .withNamespace(service.getMetadata().getNamespace())
                .addToLabels("kubernetes.io/service-name", name)
                .endMetadata()
                .withAddressType("IPv4")
                .addNewEndpoint()
                .withAddresses(ENDPOINT_ADDRESS)
                .withNewConditions(true, true, false)
                .endEndpoint();
        service.getSpec()
                .getPorts()
                .forEach(port -> slice.addNewPort()
                        .withName(port.getName())
                        .withPort(port.getPort())
                        .endPort());
        client.resource(slice.build()).serverSideApply();
        publishedServices.add(service.getMetadata().getUid());
    }
}
