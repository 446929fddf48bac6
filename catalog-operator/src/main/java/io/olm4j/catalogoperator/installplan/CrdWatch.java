package io.olm4j.catalogoperator.installplan;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.api.installplan.StepStatus;
import io.olm4j.catalogoperator.cache.Awaitable;
import io.olm4j.catalogoperator.installplan.steps.ExecutionOutcome;
import io.olm4j.controller.ControllerRuntime;
import io.olm4j.controller.ResourceClient;
import io.olm4j.json.JsonTrees;
import io.olm4j.naming.Labels;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Optional;

/** Waits for CustomResourceDefinitions to be established. */
@Singleton
final class CrdWatch {

    /** With several API servers, a CRD is established only after five seconds. */
    private static final Duration TIME_TO_ESTABLISH = Duration.ofSeconds(7);

    private final ResourceClient api;
    private final Awaitable<String> versions;

    CrdWatch(ControllerRuntime cluster) {
        api = cluster.api();
        versions = new Awaitable<>(cluster.watch(Kind.CRD)
                .withLabel(Labels.MANAGED, "true")
                .metadataOnly()
                .as(CrdWatch::version));
    }

    /** {@code WaitingForApi} if it takes unusually long, and {@code NotPresent} if the CRD has gone again. */
    StepStatus awaitEstablished(String name) throws InterruptedException {
        long start = System.nanoTime();
        for (Optional<ObjectNode> crd = existing(name); crd.isPresent(); crd = existing(name)) {
            if (isEstablished(crd.get())) {
                return StepStatus.CREATED;
            }
            JsonNode names = JsonTrees.find(crd.get().at("/status/conditions"), "type", "NamesAccepted");
            if (JsonTrees.text(names, "/status").equals("False")) {
                throw new ExecutionHaltedException(
                        ExecutionOutcome.Kind.REFUSED,
                        "the names of the CustomResourceDefinition " + name + " are not accepted: "
                                + JsonTrees.text(names, "/message"));
            }
            String seen = version(crd.get());
            Duration left = TIME_TO_ESTABLISH.minusNanos(System.nanoTime() - start);
            if (versions.await(Key.clusterScoped(name), now -> !now.equals(seen), left)
                    .orElse(seen)
                    .equals(seen)) {
                return StepStatus.WAITING_FOR_API;
            }
        }
        return StepStatus.NOT_PRESENT;
    }

    private Optional<ObjectNode> existing(String name) {
        return api.get(Kind.CRD, Key.clusterScoped(name));
    }

    static boolean isEstablished(JsonNode crd) {
        return JsonTrees.holds(crd, "Established") && JsonTrees.holds(crd, "NamesAccepted");
    }

    private static String version(ObjectNode crd) {
        return JsonTrees.text(crd, "/metadata/resourceVersion");
    }
}
