package io.olm4j.csv;

import static io.olm4j.json.JsonTrees.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.document.DocumentException;
import io.olm4j.document.Documents;
import io.olm4j.document.Printable;
import io.olm4j.json.JsonTrees;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;

/**
 * The strategic merge patches of a Subscription. They reach only fields of the sort that {@code spec.config} does, so
 * they can change neither what runs nor with which account and privileges.
 */
public record DeploymentPatches(List<Entry> entries) {
    public static final DeploymentPatches NONE = new DeploymentPatches(List.of());

    private static final int MOST_CHARACTERS = 65_536;
    private static final String POD = "/template/spec/";
    private static final List<String> CONTAINER_LISTS = List.of("containers", "initContainers");
    private static final List<String> OPEN_FIELDS = List.of(
            "spec.replicas",
            "spec.strategy",
            "spec.minReadySeconds",
            "spec.progressDeadlineSeconds",
            "spec.template.metadata.annotations",
            "spec.template.spec.affinity",
            "spec.template.spec.nodeSelector",
            "spec.template.spec.tolerations",
            "spec.template.spec.topologySpreadConstraints",
            "spec.template.spec.volumes",
            "spec.template.spec.containers[].name",
            "spec.template.spec.containers[].args",
            "spec.template.spec.containers[].env",
            "spec.template.spec.containers[].envFrom",
            "spec.template.spec.containers[].resources",
            "spec.template.spec.containers[].volumeMounts",
            "spec.template.spec.initContainers[].name",
            "spec.template.spec.initContainers[].resources");

    /** A patch of the Deployment of this name. */
    public record Entry(String deployment, ObjectNode patch) {}

    /**
     * Reads the annotation's value, which may be blank.
     *
     * @throws IllegalArgumentException with what is wrong
     */
    public static DeploymentPatches parse(String text) {
        if (text.isBlank()) {
            return NONE;
        }
        JsonNode list = yaml(text);
        if (!list.isArray()) {
            throw new IllegalArgumentException("it must be a list, whose items have deployment and patch");
        }
        return new DeploymentPatches(
                list.valueStream().map(DeploymentPatches::entry).toList());
    }

    /** Empty if the text cannot be read. */
    public static Optional<DeploymentPatches> tryParse(String text) {
        try {
            return Optional.of(parse(text));
        } catch (IllegalArgumentException _) {
            return Optional.empty();
        }
    }

    /** The names by which a patch finds the containers of a Deployment's spec. */
    public static List<String> containersOf(JsonNode spec) {
        return CONTAINER_LISTS.stream()
                .flatMap(list -> spec.at(POD + list).valueStream().map(container -> label(list, container)))
                .toList();
    }

    /** What the patches name and an operator lacks, given the {@link #containersOf containers} of its Deployments. */
    public List<String> unmatched(Map<String, List<String>> deployments) {
        List<String> faults = new ArrayList<>();
        for (Entry entry : entries) {
            List<String> containers = deployments.get(entry.deployment());
            if (containers == null) {
                faults.add("There is no Deployment %s, only %s."
                        .formatted(entry.deployment(), new TreeSet<>(deployments.keySet())));
                continue;
            }
            containersOf(entry.patch().path("spec")).stream()
                    .filter(container -> !containers.contains(container))
                    .forEach(container -> faults.add(
                            "Deployment %s has no %s, only %s.".formatted(entry.deployment(), container, containers)));
        }
        return faults;
    }

    /** A container that the Deployment lacks is passed over, and never added. */
    void applyTo(String deployment, ObjectNode spec) {
        List<String> present = containersOf(spec);
        for (Entry entry : entries) {
            if (entry.deployment().equals(deployment)
                    && entry.patch().deepCopy().get("spec") instanceof ObjectNode patch) {
                for (String list : CONTAINER_LISTS) {
                    if (patch.at(POD + list) instanceof ArrayNode containers) {
                        containers.removeIf(container -> !present.contains(label(list, container)));
                    }
                }
                StrategicMerge.apply(patch, spec);
            }
        }
    }

    private static String label(String list, JsonNode container) {
        return (list.equals("containers") ? "container " : "init container ") + JsonTrees.text(container, "/name");
    }

    /** As in a kustomization, a patch may be written in place or as a text. */
    private static Entry entry(JsonNode item) {
        JsonNode written = item.path("patch");
        if (item.size() != 2
                || !item.path("deployment").isTextual()
                || !((written.isTextual() ? yaml(written.asText()) : written) instanceof ObjectNode patch)) {
            throw new IllegalArgumentException(
                    "each item needs deployment, a name, and patch, a map, and nothing else");
        }
        patch.remove(List.of("apiVersion", "kind"));
        if (patch.path("metadata").equals(object("name", item.path("deployment")))) {
            patch.remove("metadata");
        }
        checkFields(patch, "");
        StrategicMerge.check(patch);
        return new Entry(item.path("deployment").asText(), patch);
    }

    private static void checkFields(JsonNode map, String prefix) {
        if (!map.isObject()) {
            throw new IllegalArgumentException(prefix.substring(0, prefix.length() - 1) + " must be a map");
        }
        map.forEachEntry((name, value) -> {
            String path = prefix + name;
            boolean plain = name.matches("\\w+");
            if (plain && leadsToOpenField(path + ".")) {
                checkFields(value, path + ".");
            } else if (plain && leadsToOpenField(path + "[].") && value.isArray()) {
                value.forEach(item -> checkFields(item, path + "[]."));
            } else if (!plain || !OPEN_FIELDS.contains(path)) {
                List<String> open = OPEN_FIELDS.stream()
                        .filter(field -> field.startsWith(prefix))
                        .map(field -> field.substring(prefix.length()).split("\\.", 2)[0])
                        .distinct()
                        .toList();
                throw new IllegalArgumentException("a patch may not set %s; beside it, it may set %s"
                        .formatted(Printable.quote(path), String.join(", ", open)));
            }
        });
    }

    private static boolean leadsToOpenField(String prefix) {
        return OPEN_FIELDS.stream().anyMatch(field -> field.startsWith(prefix));
    }

    private static JsonNode yaml(String text) {
        if (text.length() > MOST_CHARACTERS) {
            throw new IllegalArgumentException("it is longer than " + MOST_CHARACTERS + " characters");
        }
        try {
            return Documents.readOne(text, "its YAML");
        } catch (DocumentException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
    }
}
