package io.olm4j.doctor;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.diagnosis.Workloads;
import io.olm4j.json.JsonTrees;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The signs that one pod of a catalog shows. */
record CatalogServer(ClusterRecords records, FindingSubject catalog, JsonNode pod) {
    /** The last is that of the pod which {@code operator-sdk run bundle} makes. */
    private static final Set<String> SERVERS = Set.of("registry-server", "configmap-registry-server", "registry-grpc");

    private static final String MORE_CPU =
            "Raise the CPU limit, which may come from the namespace's LimitRange, or have olm4j serve the catalog through grpcPodConfig.extractContent";

    boolean isReady() {
        return JsonTrees.isTrue(JsonTrees.condition(pod, "Ready"));
    }

    Optional<DoctorFinding> leadingSidecar() {
        return sidecar()
                .map(name -> DoctorFinding.of(
                        catalog,
                        "a sidecar, such as a service mesh's proxy, is injected as its pod's first container",
                        "None is needed with olm4j, which finds the server by name",
                        order(name)));
    }

    Optional<DoctorFinding> replacedForSidecar() {
        return sidecar()
                .map(name -> DoctorFinding.of(
                        catalog,
                        "a sidecar, such as a service mesh's proxy, is injected as its pod's first container. The original OLM takes that for a wrong image, and replaces the pod without end",
                        "Turn injection off for catalog pods, have the proxy added last, or move to olm4j",
                        order(name)));
    }

    /** olm4j's registry says this, and carries on. */
    Optional<DoctorFinding> unwritableCache() {
        return lineWith(log(), "cannot write the index")
                .map(line -> DoctorFinding.of(
                                catalog,
                                "its server's user cannot write to the cache folder, so the index is built anew at every start",
                                "For a quicker start, make that folder writable for any user, or choose another --cache-dir",
                                says(line))
                        .harmlessIf(true));
    }

    /** Why it keeps failing, if it does. */
    Optional<DoctorFinding> fault() {
        if (isReady() || pod.path("metadata").has("deletionTimestamp")) {
            return Optional.empty();
        }
        Optional<String> fault = Workloads.podFault(List.of(pod));
        return killedByProbe()
                .or(() -> fault.flatMap(this::cannotWrite))
                .or(() -> fault.map(text -> DoctorFinding.of(catalog, text, remedyFor(text))
                        .shownBy(text.contains("OOMKilled") ? limits().toList() : List.of())));
    }

    Optional<DoctorFinding> loading() {
        if (isReady()
                || !status().path("state").has("running")
                || status().path("ready").asBoolean()) {
            return Optional.empty();
        }
        String cpu = server().at("/resources/limits/cpu").asText();
        return Optional.of(DoctorFinding.of(
                        catalog,
                        "its server is still loading the catalog"
                                + (cpu.isEmpty() ? "" : ", with a CPU limit of " + cpu),
                        "Wait. If it takes too long: " + MORE_CPU,
                        "pod " + Key.of(pod).name() + " has run since "
                                + status().at("/state/running/startedAt").asText() + " and is not ready")
                .shownBy(limits().toList()));
    }

    Stream<String> limits() {
        JsonNode limits = server().at("/resources/limits");
        return Stream.of(
                limits.isEmpty() ? "" : "the server's limits are " + Workloads.query(limits),
                pod.at("/metadata/annotations")
                        .path("kubernetes.io/limit-ranger")
                        .asText());
    }

    private Optional<DoctorFinding> killedByProbe() {
        String cpu = server().at("/resources/limits/cpu").asText();
        return records.list(Kind.EVENT, Key.of(pod).namespace(), "").stream()
                .filter(event -> event.at("/involvedObject/uid").equals(pod.at("/metadata/uid")))
                .map(event -> event.path("message").asText())
                .filter(message -> message.contains("failed startup probe"))
                .findFirst()
                .map(message -> DoctorFinding.of(
                                catalog,
                                "its server is restarted before it has loaded the catalog"
                                        + (cpu.isEmpty() ? "" : ", with a CPU limit of " + cpu),
                                MORE_CPU,
                                "pod " + Key.of(pod).name() + ": " + message)
                        .shownBy(limits().toList()));
    }

    private Optional<DoctorFinding> cannotWrite(String fault) {
        if (!fault.contains(" exits with code ")) {
            return Optional.empty();
        }
        JsonNode user = server().at("/securityContext/runAsUser");
        String id = user.asText(pod.at("/spec/securityContext/runAsUser").asText());
        // Unless it is root, opm begins every log with a harmless warning that it may not write /etc/nsswitch.conf.
        String errors = (log() + "\n" + fault).replaceAll(".*level=warning.*", "");
        return lineWith(errors, "permission denied", "read-only file system")
                .map(line -> DoctorFinding.of(
                        catalog,
                        "its server exits because its user" + (id.isEmpty() ? "" : ", " + id + ",")
                                + " cannot write where it is told to",
                        "Make that folder writable for any user or mount an emptyDir there, or use olm4j's registry image, which falls back to /tmp",
                        says(line),
                        fault));
    }

    private static String remedyFor(String fault) {
        if (fault.contains("OOMKilled")) {
            return "Raise the memory limit, which may come from the namespace's LimitRange";
        }
        if (fault.contains("Image")) {
            return "Check the image's name, spec.secrets, and that the nodes can reach its registry";
        }
        return fault.contains("cannot be scheduled")
                ? "Make room on a node, or change the scheduling in spec.grpcPodConfig"
                : "Mend what the message names; the pod's log may say more";
    }

    private Optional<String> sidecar() {
        String first = pod.at("/spec/containers/0/name").asText();
        return Optional.of(first).filter(_ -> !first.equals(serverName()));
    }

    private String order(String sidecar) {
        return "in pod " + Key.of(pod).name() + ", container " + sidecar + " comes before " + serverName();
    }

    private String says(String line) {
        return "pod " + Key.of(pod).name() + " logs: " + line;
    }

    private String log() {
        return records.log(Key.of(pod), serverName());
    }

    private static Optional<String> lineWith(String text, String... phrases) {
        return text.lines()
                .filter(line -> Stream.of(phrases).anyMatch(line.toLowerCase(Locale.ROOT)::contains))
                .findFirst();
    }

    private JsonNode server() {
        return pod.at("/spec/containers")
                .valueStream()
                .filter(container -> SERVERS.contains(container.path("name").asText()))
                .findFirst()
                .orElse(pod.at("/spec/containers/0"));
    }

    private String serverName() {
        return server().path("name").asText();
    }

    private JsonNode status() {
        return pod.at("/status/containerStatuses")
                .valueStream()
                .filter(status -> status.path("name").asText().equals(serverName()))
                .findFirst()
                .orElse(MissingNode.getInstance());
    }
}
