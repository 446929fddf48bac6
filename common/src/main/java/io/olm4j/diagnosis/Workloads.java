package io.olm4j.diagnosis;

import com.fasterxml.jackson.databind.JsonNode;
import io.olm4j.api.Key;
import io.olm4j.json.JsonTrees;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads the state of a Deployment and its pods. */
public final class Workloads {
    private static final Set<String> STARTING = Set.of("", "ContainerCreating", "PodInitializing");
    private static final int LONGEST_CAUSE = 600;
    private static final Duration SLOW_START = Duration.ofMinutes(1);

    private Workloads() {}

    /** Nothing if the current generation is rolled out and available. */
    public static Optional<UnreadyCause> ailment(JsonNode deployment) {
        JsonNode status = deployment.path("status");
        JsonNode available = JsonTrees.condition(deployment, "Available");
        boolean observed = status.path("observedGeneration").asLong()
                >= deployment.at("/metadata/generation").asLong();
        boolean outdatedPods =
                status.path("replicas").asInt() > status.path("updatedReplicas").asInt();
        if (observed && !outdatedPods && JsonTrees.isTrue(available)) {
            return Optional.empty();
        }
        boolean stalled = observed
                && JsonTrees.condition(deployment, "Progressing")
                        .path("reason")
                        .asText()
                        .equals("ProgressDeadlineExceeded");
        String name = Key.of(deployment).name();
        String message = stalled
                ? "deployment " + name + " exceeded its progress deadline"
                : "waiting for deployment " + name + " to become ready";
        JsonNode refusal = JsonTrees.condition(deployment, "ReplicaFailure");
        return Optional.of(new UnreadyCause(
                        message,
                        JsonTrees.isTrue(available) ? null : JsonTrees.instant(available.path("lastTransitionTime")),
                        stalled)
                .because(Optional.of("its pods are refused: "
                                + refusal.path("message").asText())
                        .filter(_ -> JsonTrees.isTrue(refusal))));
    }

    /** The label selector of its pods, as a query. */
    public static String selector(JsonNode deployment) {
        JsonNode labels = deployment.at("/spec/selector/matchLabels");
        return query(labels.isEmpty() ? deployment.at("/spec/template/metadata/labels") : labels);
    }

    /** A map in the form {@code a=b,c=d}. */
    public static String query(JsonNode labels) {
        return labels.propertyStream()
                .map(label -> label.getKey() + "=" + label.getValue().asText())
                .collect(Collectors.joining(","));
    }

    /** What holds up the newest pod that has a fault. An ordinary start is none. */
    public static Optional<String> podFault(List<? extends JsonNode> pods) {
        return pods.stream()
                .filter(pod -> !pod.path("metadata").has("deletionTimestamp"))
                .sorted(Comparator.comparing((JsonNode pod) ->
                                pod.at("/metadata/creationTimestamp").asText())
                        .reversed())
                .flatMap(pod -> fault(pod).map(fault -> "pod " + Key.of(pod).name() + " " + fault).stream())
                .findFirst()
                .map(fault -> fault.replaceAll("[\\s\\p{Cntrl}]+", " ").strip())
                .map(fault -> fault.substring(0, Math.min(fault.length(), LONGEST_CAUSE)));
    }

    /** Whether a container has started, and has then exited or stayed unready for longer than a start takes. */
    public static boolean runsInVain(JsonNode pod, Instant now) {
        return pod.at("/status/containerStatuses")
                .valueStream()
                .filter(container -> !container.path("ready").asBoolean())
                .anyMatch(container -> container.path("restartCount").asInt() > 0
                        || (container.path("state").has("running")
                                && now.isAfter(JsonTrees.instant(container.at("/state/running/startedAt"))
                                        .plus(SLOW_START))));
    }

    private static Optional<String> fault(JsonNode pod) {
        JsonNode scheduled = JsonTrees.condition(pod, "PodScheduled");
        if (scheduled.path("status").asText().equals("False")) {
            return Optional.of(
                    "cannot be scheduled: " + scheduled.path("message").asText());
        }
        if (pod.at("/status/phase").asText().equals("Failed")
                && pod.path("status").has("message")) {
            return Optional.of("has failed: " + pod.at("/status/message").asText());
        }
        return Stream.of("/status/initContainerStatuses", "/status/containerStatuses")
                .flatMap(list -> pod.at(list).valueStream())
                .filter(container -> !container.path("ready").asBoolean())
                .flatMap(container ->
                        containerFault(container)
                                .map(fault ->
                                        "container " + container.path("name").asText() + " " + fault)
                                .stream())
                .findFirst();
    }

    /** A crashing container goes round three states. All give the same words, so that the status stays as it is. */
    private static Optional<String> containerFault(JsonNode container) {
        JsonNode waiting = container.at("/state/waiting");
        String reason = waiting.path("reason").asText();
        if (!STARTING.contains(reason) && !reason.equals("CrashLoopBackOff")) {
            return Optional.of(
                    "cannot start (" + reason + "): " + waiting.path("message").asText());
        }
        JsonNode exit =
                container.at(container.path("state").has("terminated") ? "/state/terminated" : "/lastState/terminated");
        if (exit.isMissingNode()) {
            return Optional.of("is in " + reason).filter(_ -> !STARTING.contains(reason));
        }
        return Optional.of("exits with code " + exit.path("exitCode").asInt() + " ("
                + exit.path("reason").asText() + ") " + exit.path("message").asText());
    }
}
