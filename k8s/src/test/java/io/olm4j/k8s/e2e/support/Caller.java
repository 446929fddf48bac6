package io.olm4j.k8s.e2e.support;

import io.fabric8.kubernetes.client.ConfigBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.time.Duration;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/** Calls an API again and again while something else happens, with a client that hides no failure by retrying. */
public final class Caller {

    private static final Duration PAUSE = Duration.ofMillis(100);

    public record Tally(int answered, List<String> failures) {}

    private Caller() {}

    public static Tally during(Runnable disturbance, Consumer<KubernetesClient> call) {
        AtomicBoolean over = new AtomicBoolean();
        CompletableFuture<Tally> tally =
                CompletableFuture.supplyAsync(() -> callUntil(over, call), Thread::startVirtualThread);
        try {
            disturbance.run();
        } finally {
            over.set(true);
        }
        return tally.join();
    }

    private static Tally callUntil(AtomicBoolean over, Consumer<KubernetesClient> call) {
        int answered = 0;
        List<String> failures = new ArrayList<>();
        try (KubernetesClient client = new KubernetesClientBuilder()
                .withConfig(new ConfigBuilder().withRequestRetryBackoffLimit(0).build())
                .build()) {
            while (!over.get()) {
                try {
                    call.accept(client);
                    answered++;
                } catch (KubernetesClientException e) {
                    failures.add(LocalTime.now() + " " + e.getMessage());
                }
                LockSupport.parkNanos(PAUSE.toNanos());
            }
        }
        return new Tally(answered, failures);
    }
}
