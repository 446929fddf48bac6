package io.olm4j.catalogoperator.catalogsource.pod;

import com.fasterxml.jackson.databind.JsonNode;
import io.olm4j.json.JsonTrees;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What is read of a pod. Its containers are found by name, since admission may add others in any place.
 *
 * @param owner the name of its CatalogSource
 * @param image the image of the container that holds the catalog or bundle
 * @param imageId what the kubelet has pulled for that image; empty until then
 * @param detail what the pod is waiting for or why it fails, for people
 */
public record PodView(
        String name,
        String uid,
        String owner,
        String ownerUid,
        Instant created,
        Map<String, String> labels,
        String image,
        String imageId,
        Stage stage,
        String detail) {

    /** The first is where the original OLM's pods have the catalog's image. */
    private static final List<String> CONTENT_CONTAINERS =
            List.of("extract-content", CatalogPod.SERVER, CatalogPod.CONFIG_MAP_SERVER, UnpackPod.CONTAINER);

    private static final Set<String> ON_ITS_WAY = Set.of("", "ContainerCreating", "PodInitializing");
    private static final int MAX_DETAIL_LENGTH = 2048;

    /** How far a pod has come. */
    public enum Stage {
        STARTING,
        /** The server runs, but does not pass its probe yet. */
        LOADING,
        READY,
        /** The unpacking container has ended well, whatever a sidecar does. */
        FINISHED,
        /** A container cannot be pulled or started, or has crashed. */
        FAILING,
        /** Evicted, or on a lost node: it will not serve again. */
        LOST,
        TERMINATING
    }

    private record Finding(Stage stage, String detail) {}

    /** Null for a pod that no CatalogSource owns. */
    public static @Nullable PodView of(JsonNode pod) {
        JsonNode owner = JsonTrees.find(pod.at("/metadata/ownerReferences"), "kind", CatalogSourceSpecs.KIND);
        if (owner.isMissingNode()) {
            return null;
        }
        Map<String, String> labels = new HashMap<>();
        pod.at("/metadata/labels").forEachEntry((key, value) -> labels.put(key, value.asText()));
        String content = CONTENT_CONTAINERS.stream()
                .filter(name -> !spec(pod, name).isMissingNode())
                .findFirst()
                .orElse("");
        Finding finding = examine(pod, status(pod, content));
        String detail = finding.detail().replaceAll("[\\p{Cc}\\s]+", " ").strip();
        return new PodView(
                JsonTrees.name(pod),
                JsonTrees.text(pod, "/metadata/uid"),
                JsonTrees.text(owner, "/name"),
                JsonTrees.text(owner, "/uid"),
                Instant.parse(JsonTrees.text(pod, "/metadata/creationTimestamp")),
                Map.copyOf(labels),
                JsonTrees.text(spec(pod, content), "/image"),
                JsonTrees.text(status(pod, content), "/imageID"),
                finding.stage(),
                detail.substring(0, Math.min(detail.length(), MAX_DETAIL_LENGTH)));
    }

    public String label(String key) {
        return labels.getOrDefault(key, "");
    }

    /** The registry's digest of what was pulled; empty if the runtime does not tell. */
    public String digest() {
        String named = image.contains("@") ? image : imageId;
        return named.contains("@") ? named.substring(named.indexOf('@') + 1) : "";
    }

    private static Finding examine(JsonNode pod, JsonNode content) {
        if (JsonTrees.holds(pod, "DisruptionTarget")) {
            return new Finding(Stage.LOST, JsonTrees.text(condition(pod, "DisruptionTarget"), "/message"));
        }
        if (JsonTrees.isBeingDeleted(pod)) {
            return new Finding(Stage.TERMINATING, "the pod is being deleted");
        }
        if (status(pod, UnpackPod.CONTAINER).at("/state/terminated/exitCode").asInt(-1) == 0) {
            return new Finding(Stage.FINISHED, "");
        }
        Optional<String> fault =
                statuses(pod).flatMap(status -> fault(pod, status).stream()).findFirst();
        String phase = JsonTrees.text(pod, "/status/phase");
        if (phase.equals("Failed") || phase.equals("Succeeded")) {
            return new Finding(
                    Stage.LOST, fault.orElse("the pod has ended: " + JsonTrees.text(pod, "/status/message")));
        }
        if (JsonTrees.holds(pod, "Ready")) {
            return new Finding(Stage.READY, "");
        }
        if (fault.isPresent()) {
            return new Finding(Stage.FAILING, fault.get());
        }
        if (content.path("state").has("running")) {
            return new Finding(Stage.LOADING, "the server is loading its catalog");
        }
        JsonNode scheduled = condition(pod, "PodScheduled");
        return JsonTrees.text(scheduled, "/status").equals("False")
                ? new Finding(Stage.STARTING, "the pod cannot be scheduled: " + JsonTrees.text(scheduled, "/message"))
                : new Finding(Stage.STARTING, "the pod is starting");
    }

    private static Optional<String> fault(JsonNode pod, JsonNode status) {
        String name = JsonTrees.text(status, "/name");
        String subject = "container " + name + " (image " + JsonTrees.text(spec(pod, name), "/image") + ") ";
        JsonNode waiting = status.at("/state/waiting");
        String reason = JsonTrees.text(waiting, "/reason");
        if (!ON_ITS_WAY.contains(reason) && !reason.equals("CrashLoopBackOff")) {
            return Optional.of(subject + "cannot start: " + reason + ": " + JsonTrees.text(waiting, "/message"));
        }
        JsonNode end =
                reason.equals("CrashLoopBackOff") ? status.at("/lastState/terminated") : status.at("/state/terminated");
        if (!reason.equals("CrashLoopBackOff") && end.path("exitCode").asInt() == 0) {
            return Optional.empty();
        }
        return Optional.of(subject + "exited with code " + end.path("exitCode").asInt() + " ("
                + JsonTrees.text(end, "/reason") + "): " + JsonTrees.text(end, "/message"));
    }

    private static JsonNode condition(JsonNode pod, String type) {
        return JsonTrees.find(pod.at("/status/conditions"), "type", type);
    }

    private static JsonNode spec(JsonNode pod, String name) {
        JsonNode main = JsonTrees.find(pod.at("/spec/containers"), "name", name);
        return main.isMissingNode() ? JsonTrees.find(pod.at("/spec/initContainers"), "name", name) : main;
    }

    private static JsonNode status(JsonNode pod, String name) {
        JsonNode main = JsonTrees.find(pod.at("/status/containerStatuses"), "name", name);
        return main.isMissingNode() ? JsonTrees.find(pod.at("/status/initContainerStatuses"), "name", name) : main;
    }

    private static Stream<JsonNode> statuses(JsonNode pod) {
        return Stream.of("/status/initContainerStatuses", "/status/containerStatuses")
                .flatMap(list -> pod.at(list).valueStream());
    }
}
