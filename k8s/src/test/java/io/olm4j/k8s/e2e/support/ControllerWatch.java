package io.olm4j.k8s.e2e.support;

import static io.olm4j.k8s.e2e.support.Cluster.CLIENT;

import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.informers.ResourceEventHandler;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.concurrent.CopyOnWriteArrayList;

/** Follows whose controllers have pods, from a pod's creation to its removal. */
public final class ControllerWatch implements ResourceEventHandler<Pod>, AutoCloseable {

    private final Map<String, String> owners = new HashMap<>();
    private final List<String> history = new CopyOnWriteArrayList<>();
    private final SharedIndexInformer<Pod> informer = CLIENT.pods()
            .inNamespace("olm")
            .withLabelIn("app", "olm-operator", "catalog-operator")
            .inform(this);

    /** Each state in turn: {@code original}, {@code olm4j}, both joined by a plus, or {@code none}. */
    public List<String> history() {
        return List.copyOf(history);
    }

    @Override
    public void onAdd(Pod pod) {
        String program = pod.getSpec().getContainers().getFirst().getCommand().getFirst();
        owners.put(pod.getMetadata().getUid(), program.endsWith("-operator") ? "olm4j" : "original");
        note();
    }

    @Override
    public void onUpdate(Pod before, Pod after) {}

    @Override
    public void onDelete(Pod pod, boolean finalStateUnknown) {
        owners.remove(pod.getMetadata().getUid());
        note();
    }

    private void note() {
        String state = owners.isEmpty() ? "none" : String.join("+", new TreeSet<>(owners.values()));
        if (history.isEmpty() || !history.getLast().equals(state)) {
            history.add(state);
        }
    }

    @Override
    public void close() {
        informer.close();
    }
}
