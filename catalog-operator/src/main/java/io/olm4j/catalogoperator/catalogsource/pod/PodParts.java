package io.olm4j.catalogoperator.catalogsource.pod;

import static io.olm4j.json.JsonTrees.object;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.catalogsource.CatalogSource;
import io.olm4j.api.catalogsource.GrpcPodConfig;
import io.olm4j.catalogoperator.config.Settings;
import io.olm4j.json.JsonTrees;
import io.olm4j.naming.Labels;
import io.olm4j.naming.Names;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** What catalog pods and unpacking pods have in common. */
final class PodParts {
    /** Where a container of any image finds the registry program. The volume is writable. */
    static final String TOOLS = "/olm4j-tools";

    private static final int WORKLOAD_USER = 1001;

    private PodParts() {}

    /** A pod's spec with the catalog's scheduling, and nothing to run yet. */
    static ObjectNode scheduled(CatalogSource source) {
        ObjectNode spec = object("enableServiceLinks", false, "nodeSelector", Map.of("kubernetes.io/os", "linux"));
        GrpcPodConfig config = source.spec().grpcPodConfig();
        if (config != null) {
            spec.setAll(object(
                    "nodeSelector",
                    config.nodeSelector() == null || config.nodeSelector().isEmpty() ? null : config.nodeSelector(),
                    "tolerations",
                    config.tolerations() == null || config.tolerations().isEmpty() ? null : config.tolerations(),
                    "affinity",
                    config.affinity(),
                    "priorityClassName",
                    config.priorityClassName()));
        }
        String priorityClass = source.getMetadata().getAnnotations().get("operatorframework.io/priorityclass");
        if (priorityClass != null && !priorityClass.isEmpty()) {
            spec.put("priorityClassName", priorityClass);
        }
        return spec;
    }

    static ObjectNode container(String name, String image) {
        return object(
                "name",
                name,
                "image",
                image,
                "imagePullPolicy",
                image.contains("@") ? "IfNotPresent" : "Always",
                "terminationMessagePolicy",
                "FallbackToLogsOnError",
                "resources",
                object("requests", Map.of("cpu", "10m", "memory", "50Mi")));
    }

    /** A container of olm4j's own image, which is named by version and so is pulled once. */
    static ObjectNode ownContainer(String name, Settings settings, List<String> command) {
        ObjectNode container = container(name, settings.registryImage()).put("imagePullPolicy", "IfNotPresent");
        container.setAll(object("command", command, "securityContext", object("readOnlyRootFilesystem", true)));
        return container;
    }

    /** Makes a container of any image run the registry, once {@link #installerFor its installer} has brought that along. */
    static void runRegistry(ObjectNode spec, ObjectNode container, List<String> arguments) {
        mount(spec, container, "utilities", TOOLS, object("emptyDir", object()));
        container.setAll(object("command", List.of(TOOLS + "/sh", TOOLS + "/registry"), "args", arguments));
    }

    static ObjectNode installerFor(ObjectNode user, Settings settings) {
        return ownContainer("extract-utilities", settings, List.of("/bin/install-registry", TOOLS))
                .set("volumeMounts", user.path("volumeMounts").deepCopy());
    }

    static void readOnlyButTmp(ObjectNode spec, ObjectNode container) {
        JsonTrees.child(container, "securityContext").put("readOnlyRootFilesystem", true);
        mount(spec, container, "tmp", "/tmp", object("emptyDir", object()));
    }

    static void mount(ObjectNode spec, ObjectNode container, String name, String path, ObjectNode volume) {
        JsonTrees.array(spec, "volumes").add(volume.put("name", name));
        JsonTrees.array(container, "volumeMounts").add(object("name", name, "mountPath", path));
    }

    /** Meets the restricted Pod Security level. Without a user of ours, the platform is expected to assign one. */
    static void restrict(ObjectNode spec, Settings settings) {
        ObjectNode pod =
                JsonTrees.child(spec, "securityContext").set("seccompProfile", object("type", "RuntimeDefault"));
        if (settings.setWorkloadUserId()) {
            pod.put("runAsNonRoot", true).put("runAsUser", WORKLOAD_USER);
        }
        Stream.of("initContainers", "containers")
                .flatMap(list -> spec.path(list).valueStream())
                .forEach(container -> JsonTrees.child((ObjectNode) container, "securityContext")
                        .put("allowPrivilegeEscalation", false)
                        .set("capabilities", object("drop", List.of("ALL"))));
    }

    /** Terms are alternatives, so each of the catalog's own gets the requirement. */
    private static void keepTo(Set<String> architectures, ObjectNode spec) {
        spec.set("affinity", spec.has("affinity") ? spec.get("affinity").deepCopy() : object());
        ArrayNode terms = spec.withArray(
                "/affinity/nodeAffinity/requiredDuringSchedulingIgnoredDuringExecution/nodeSelectorTerms");
        if (terms.isEmpty()) {
            terms.addObject();
        }
        terms.forEach(term -> term.withArrayProperty("matchExpressions")
                .add(object(
                        "key",
                        "kubernetes.io/arch",
                        "operator",
                        "In",
                        "values",
                        architectures.stream().sorted().toList())));
    }

    static ObjectNode pod(CatalogSource source, String namePrefix, ObjectNode spec, Settings settings) {
        if (!settings.architectures().isEmpty()
                && spec.findValuesAsText("image").contains(settings.registryImage())) {
            keepTo(settings.architectures(), spec);
        }

        ObjectNode pod = object("apiVersion", "v1", "kind", "Pod", "spec", spec);
        JsonTrees.metadata(pod)
                .put("generateName", Names.shorten(namePrefix, Names.LONGEST_NAME))
                .put("namespace", source.getMetadata().getNamespace());
        JsonTrees.labels(pod).put(Labels.MANAGED, "true");
        JsonTrees.addOwner(pod, CatalogSourceSpecs.ownerReference(source, true));
        return pod;
    }
}
