package io.olm4j.k8s.simulator;

import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs the pods of olm4j, its catalogs and the sample operator as local processes, and reports every pod as ready.
 * Service addresses are on loopback, so a process listens on that of its Service, and one serves for all its replicas.
 */
public final class Simulator {

    private static final Logger LOG = LoggerFactory.getLogger(Simulator.class);
    private static final Duration PERIOD = Duration.ofMillis(500);

    private final KubernetesClient client;
    private final PodPrograms programs;
    private final PodReadiness readiness;
    private final CatalogImagePins images = new CatalogImagePins();
    private final Map<String, Running> workloads = new HashMap<>();

    private record Running(String revision, Process process) {}

    private Simulator(KubernetesClient client, PodPrograms programs) {
        this.client = client;
        this.programs = programs;
        this.readiness = new PodReadiness(client);
    }

    /** Takes the folder of olm4j's executables and the cluster's state folder. */
    public static void main(String[] arguments) throws InterruptedException {
        KubernetesClient client = new KubernetesClientBuilder().build();
        Simulator simulator =
                new Simulator(client, new PodPrograms(client, Path.of(arguments[0]), Path.of(arguments[1])));
        while (!Thread.currentThread().isInterrupted()) {
            try {
                simulator.synchronize();
            } catch (KubernetesClientException e) {
                LOG.warn("Will try again: {}", e.getMessage());
            }
            Thread.sleep(PERIOD);
        }
    }

    private void synchronize() throws InterruptedException {
        List<Service> services = client.services().inAnyNamespace().list().getItems();
        Map<String, List<Pod>> pods = client.pods().inAnyNamespace().list().getItems().stream()
                .sorted(Comparator.comparing(pod -> pod.getMetadata().getCreationTimestamp()))
                .collect(Collectors.groupingBy(Simulator::workload));
        for (String gone : workloads.keySet().stream()
                .filter(name -> !pods.containsKey(name))
                .toList()) {
            stop(gone);
        }
        for (Map.Entry<String, List<Pod>> workload : pods.entrySet()) {
            try {
                simulate(workload.getKey(), workload.getValue(), services);
            } catch (IOException | KubernetesClientException e) {
                LOG.warn("Will try {} again: {}", workload.getKey(), e.getMessage());
            }
        }
    }

    private void simulate(String workload, List<Pod> replicas, List<Service> services)
            throws IOException, InterruptedException {
        Pod newest = replicas.getLast();
        Optional<Service> service = services.stream()
                .filter(candidate -> selects(candidate, newest))
                .findFirst();
        if (!PodPrograms.isLocal(newest) || runs(workload, newest, service)) {
            for (Pod pod : replicas) {
                readiness.markReady(pod, images.idOf(pod));
            }
            service.ifPresent(readiness::publishEndpoint);
        }
    }

    /** Starts the pod's program if need be, and tells whether it answers. */
    private boolean runs(String workload, Pod pod, Optional<Service> service) throws IOException, InterruptedException {
        if (service.isEmpty() && PodPrograms.needsService(pod)) {
            return false;
        }
        String revision = pod.getMetadata()
                .getLabels()
                .getOrDefault("pod-template-hash", pod.getMetadata().getUid());
        Running running = workloads.get(workload);
        if (running == null
                || !running.revision().equals(revision)
                || !running.process().isAlive()) {
            stop(workload);
            LOG.info("Starting {}", workload);
            String address =
                    service.map(found -> found.getSpec().getClusterIP()).orElse("127.0.0.1");
            workloads.put(workload, new Running(revision, programs.start(workload, pod, images.idOf(pod), address)));
        }
        return service.map(PodReadiness::answers).orElse(true);
    }

    private void stop(String workload) throws InterruptedException {
        Running running = workloads.remove(workload);
        if (running != null) {
            running.process().destroy();
            running.process().waitFor();
        }
    }

    /** Names what a pod is a replica of: a catalog, an application, or else only itself. */
    private static String workload(Pod pod) {
        Map<String, String> labels = pod.getMetadata().getLabels();
        String name = labels.getOrDefault(PodPrograms.CATALOG_LABEL, labels.getOrDefault("app", ""));
        return pod.getMetadata().getNamespace() + "."
                + (name.isEmpty() ? pod.getMetadata().getName() : name);
    }

    private static boolean selects(Service service, Pod pod) {
        Map<String, String> selector = service.getSpec().getSelector();
        return service.getMetadata().getNamespace().equals(pod.getMetadata().getNamespace())
                && !selector.isEmpty()
                && pod.getMetadata().getLabels().entrySet().containsAll(selector.entrySet());
    }
}
