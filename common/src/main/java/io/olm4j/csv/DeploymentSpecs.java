package io.olm4j.csv;

import static io.olm4j.json.JsonTrees.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.csv.NamedDeployment;
import io.olm4j.json.JsonTrees;
import io.olm4j.naming.ServingNames;
import java.util.List;

/** Completes the spec of a Deployment that a ClusterServiceVersion lists. */
public final class DeploymentSpecs {
    private DeploymentSpecs() {}

    /**
     * The spec as it is written to the cluster.
     *
     * @param podAnnotations those that the pods get, whatever the overrides say
     * @param serves whether the API server calls it, so that it needs its certificate
     */
    public static ObjectNode of(
            String csvName,
            NamedDeployment listed,
            ObjectNode podAnnotations,
            boolean serves,
            DeploymentOverrides overrides) {
        ObjectNode spec = listed.spec().deepCopy().put("revisionHistoryLimit", 1);
        ObjectNode annotations = spec.withObject("/template/metadata/annotations");
        ObjectNode pod = spec.withObject("/template/spec");
        if (serves) {
            String secret = ServingNames.certificate(listed.name());
            pod.put("serviceAccountName", accountOf(listed));
            mount(pod, secret, "apiservice-cert", "/apiserver.local.config/certificates", "apiserver");
            mount(pod, secret, "webhook-cert", "/tmp/k8s-webhook-server/serving-certs", "tls");
        }
        overrides.config().path("annotations").forEachEntry(annotations::putIfAbsent);
        PodConfig.apply(overrides.config(), pod);
        overrides.patches().applyTo(listed.name(), spec);
        overrides.images().redirectAll(spec.at("/template/spec"));
        spec.withObject("/template/metadata/annotations").setAll(podAnnotations);
        JsonNode conditionName = object("name", "OPERATOR_CONDITION_NAME", "value", csvName);
        PodConfig.containers(pod).forEach(container -> PodConfig.putByName(container, "env", conditionName));
        return spec;
    }

    /** The ServiceAccount of its pods. */
    public static String accountOf(NamedDeployment listed) {
        String name = JsonTrees.text(listed.spec(), "/template/spec/serviceAccountName");
        return name.isEmpty() ? "default" : name;
    }

    /** The selector is the one field of a Deployment that cannot be changed. */
    public static boolean needsRecreation(JsonNode existing, JsonNode wanted) {
        return wanted.has("spec") && !selectorOf(existing).equals(selectorOf(wanted));
    }

    /** Without the empty parts, which the API server drops. */
    private static JsonNode selectorOf(JsonNode deployment) {
        ObjectNode selector = object();
        deployment.at("/spec/selector").deepCopy().forEachEntry(selector::set);
        selector.findParents("values")
                .forEach(term -> ((ObjectNode) term).removeIf(value -> !value.isTextual() && value.isEmpty()));
        return selector.removeIf(JsonNode::isEmpty);
    }

    private static void mount(ObjectNode pod, String secret, String name, String path, String fileName) {
        List<ObjectNode> items = List.of(
                object("key", "tls.crt", "path", fileName + ".crt"),
                object("key", "tls.key", "path", fileName + ".key"));
        PodConfig.putByName(
                pod, "volumes", object("name", name, "secret", object("secretName", secret, "items", items)));
        JsonNode mount = object("name", name, "mountPath", path);
        PodConfig.containers(pod).stream()
                // A container that mounts the volume itself has chosen its own place for it.
                .filter(container ->
                        !container.path("volumeMounts").findValuesAsText("name").contains(name))
                .forEach(container -> PodConfig.put(
                        container.withArrayProperty("volumeMounts"),
                        mount,
                        other -> other.path("mountPath").asText().equals(path)));
    }
}
