package io.olm4j.summary;

import static io.olm4j.json.JsonTrees.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.json.JsonTrees;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Compares what two ClusterServiceVersions run: their images, and what their pods may do on a node. */
final class WorkloadChanges {
    private static final List<String> POD_SETTINGS =
            List.of("hostPID", "hostNetwork", "hostIPC", "serviceAccountName", "priorityClassName", "runtimeClassName");

    /** The settings of a security context that take a protection away, and the values with which they do. */
    private static final Map<String, String> UNCONFINING = new TreeMap<>(Map.of(
            "/privileged", "true",
            "/procMount", "Unmasked",
            "/runAsUser", "0",
            "/seccompProfile/type", "Unconfined",
            "/appArmorProfile/type", "Unconfined",
            "/seLinuxOptions/type", ".+",
            "/windowsOptions/hostProcess", "true"));

    private WorkloadChanges() {}

    static void add(JsonNode before, JsonNode after, ChangeLines changes) {
        changes.compare(privileges(before), privileges(after), ChangeRisk.POD_PRIVILEGE, ChangeRisk.REDUCTION);
        Map<String, String> old = images(before);
        Map<String, String> next = images(after);
        Set<String> sources =
                old.values().stream().map(WorkloadChanges::repository).collect(Collectors.toSet());
        next.forEach((place, image) -> {
            String former = old.get(place);
            boolean moved = former == null
                    ? !sources.contains(repository(image))
                    : !repository(former).equals(repository(image));
            if (!image.equals(former)) {
                changes.add(
                        moved ? ChangeRisk.IMAGE_SOURCE : ChangeRisk.ROUTINE,
                        former == null
                                ? "+ " + place + ": image " + image
                                : "~ " + place + ": image " + former + " becomes " + image
                                        + (moved ? ", from another repository" : ""));
            }
        });
        old.keySet().removeAll(next.keySet());
        old.forEach((place, image) -> changes.add(ChangeRisk.REDUCTION, "- " + place + ": image " + image));
    }

    static SortedSet<String> allImages(JsonNode csv) {
        SortedSet<String> images = new TreeSet<>(imagesOfPods(csv).values());
        images.addAll(csv.at("/spec/relatedImages").findValuesAsText("image"));
        images.remove("");
        return images;
    }

    /** Operators name the images of their operands in variables. */
    private static Map<String, String> imagesOfPods(JsonNode csv) {
        Map<String, String> images = new LinkedHashMap<>();
        eachPod(
                csv,
                (deployment, pod) -> eachContainer(deployment, pod, (place, container) -> {
                    images.put(place, JsonTrees.text(container, "/image"));
                    container
                            .path("env")
                            .valueStream()
                            .filter(variable ->
                                    JsonTrees.text(variable, "/name").startsWith("RELATED_IMAGE_"))
                            .forEach(variable -> images.put(
                                    place + ", " + JsonTrees.text(variable, "/name"),
                                    JsonTrees.text(variable, "/value")));
                }));
        return images;
    }

    private static Map<String, String> images(JsonNode csv) {
        Map<String, String> images = imagesOfPods(csv);
        Set<String> named = new HashSet<>(images.values());
        csv.at("/spec/relatedImages")
                .valueStream()
                .filter(related -> named.add(JsonTrees.text(related, "/image")))
                .forEach(related -> images.merge(
                        "Related " + repository(JsonTrees.text(related, "/image")),
                        JsonTrees.text(related, "/image"),
                        (first, second) -> first + " and " + second));
        return images;
    }

    private static String repository(String image) {
        return image.replaceFirst("(?s)(:[^/@ ]*)?([@ ].*)?$", "");
    }

    static List<String> privileges(JsonNode csv) {
        List<String> facts = new ArrayList<>();
        eachPod(csv, (deployment, pod) -> {
            POD_SETTINGS.stream()
                    .filter(setting -> !List.of("", "false").contains(JsonTrees.text(pod, "/" + setting)))
                    .forEach(setting -> facts.add(deployment + ": " + setting + " "
                            + pod.path(setting).asText()));
            pod.path("volumes")
                    .findValues("hostPath")
                    .forEach(volume -> facts.add(deployment + ": hostPath " + JsonTrees.text(volume, "/path")));
            pod.at("/securityContext/sysctls")
                    .forEach(sysctl -> facts.add(deployment + ": sysctl " + JsonTrees.text(sysctl, "/name")));
            eachContainer(
                    deployment,
                    pod,
                    (place, container) -> privileges(pod, container).forEach(fact -> facts.add(place + ": " + fact)));
        });
        return facts;
    }

    private static List<String> privileges(JsonNode pod, JsonNode container) {
        ObjectNode context = object();
        Stream.of(pod, container)
                .forEach(holder -> holder.path("securityContext").forEachEntry(context::set));
        List<String> facts = new ArrayList<>();
        UNCONFINING.forEach((path, values) -> {
            if (JsonTrees.text(context, path).matches(values)) {
                facts.add(path.substring(1).replace('/', '.') + " " + JsonTrees.text(context, path));
            }
        });
        context.at("/capabilities/add").forEach(capability -> facts.add("capability " + capability.asText()));
        container.path("ports").findValuesAsText("hostPort").forEach(port -> facts.add("hostPort " + port));
        if (!context.path("runAsNonRoot").asBoolean() && !context.hasNonNull("runAsUser")) {
            facts.add("may run as root");
        }
        if (context.path("allowPrivilegeEscalation").asBoolean(true)) {
            facts.add("may escalate its privileges");
        }
        if (!JsonTrees.texts(context.at("/capabilities/drop")).contains("ALL")) {
            facts.add("has the default capabilities");
        }
        return facts;
    }

    private static void eachPod(JsonNode csv, BiConsumer<String, JsonNode> action) {
        csv.at("/spec/install/spec/deployments")
                .forEach(listed -> action.accept(
                        "Deployment " + JsonTrees.text(listed, "/name"), listed.at("/spec/template/spec")));
    }

    private static void eachContainer(String deployment, JsonNode pod, BiConsumer<String, JsonNode> action) {
        Map.of("containers", ", container ", "initContainers", ", init container ").entrySet().stream()
                .sorted(Map.Entry.comparingByKey())
                .forEach(list -> pod.path(list.getKey())
                        .forEach(container -> action.accept(
                                deployment + list.getValue() + JsonTrees.text(container, "/name"), container)));
    }
}
