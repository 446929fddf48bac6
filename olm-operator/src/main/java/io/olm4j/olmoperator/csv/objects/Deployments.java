package io.olm4j.olmoperator.csv.objects;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.csv.NamedDeployment;
import io.olm4j.controller.Kind;
import io.olm4j.json.JsonTrees;
import io.olm4j.olmoperator.cache.model.Csv;
import io.olm4j.olmoperator.csv.certificates.Keyring;
import org.jspecify.annotations.Nullable;

/** Makes the Deployments of an operator. */
final class Deployments {
    static final String SPEC_HASH = "olm.deployment-spec-hash";

    /** Tells olm4j's hashes from those of the original OLM. */
    static final String HASH_PREFIX = "j-";

    private Deployments() {}

    /**
     * @param keyring its certificates, if it is a {@link ServingDeployment}
     * @param config the Subscription's, or a missing node
     */
    static DesiredObject of(
            Csv csv, NamedDeployment listed, @Nullable Keyring keyring, JsonNode config, Inventory inventory) {
        ObjectNode spec = listed.spec().deepCopy().put("revisionHistoryLimit", 1);
        ObjectNode annotations = spec.withObject("/template/metadata/annotations");
        ObjectNode inherited = JsonTrees.object(csv.annotations());
        inherited.remove(Keyring.ROTATE);
        ObjectNode pod = spec.withObject("/template/spec");
        if (keyring != null) {
            ServingDeployment server = new ServingDeployment(csv, listed);
            inherited.put(Keyring.CA_HASH, keyring.caHash());
            pod.put("serviceAccountName", server.account());
            mount(pod, server, "apiservice-cert", "/apiserver.local.config/certificates", "apiserver");
            mount(pod, server, "webhook-cert", "/tmp/k8s-webhook-server/serving-certs", "tls");
        }
        annotations.setAll(inherited);
        config.path("annotations").forEachEntry(annotations::putIfAbsent);
        PodConfig.apply(config, pod);
        JsonNode conditionName =
                JsonTrees.object().put("name", "OPERATOR_CONDITION_NAME").put("value", csv.name());
        PodConfig.containers(pod).forEach(container -> PodConfig.putByName(container, "env", conditionName));

        ObjectNode essence = Skeletons.owned(csv, Kind.DEPLOYMENT, listed.name());
        Skeletons.labels(essence)
                .<ObjectNode>setAll(JsonTrees.object(csv.ownerLabels()))
                .put(
                        SPEC_HASH,
                        HASH_PREFIX
                                + Skeletons.hash(JsonTrees.object()
                                        .<ObjectNode>set("spec", spec)
                                        .<ObjectNode>set("labels", JsonTrees.object(listed.label()))
                                        .set(
                                                "annotations",
                                                JsonTrees.object(JsonTrees.textMap(config.path("annotations"))))));
        ObjectNode deployment = essence.deepCopy().set("spec", spec);
        listed.label()
                .forEach((key, value) -> Skeletons.labels(deployment).putIfAbsent(key, deployment.textNode(value)));
        config.path("annotations").forEachEntry(deployment.withObject("/metadata/annotations")::set);
        essence.withObject("/spec/template/metadata/annotations").setAll(inherited);
        DesiredObject fresh = new DesiredObject(Kind.DEPLOYMENT, deployment, essence);
        return inventory
                .find(Kind.DEPLOYMENT, fresh.key())
                .flatMap(existing -> Takeover.of(fresh, existing))
                .orElse(fresh);
    }

    private static void mount(ObjectNode pod, ServingDeployment server, String name, String path, String fileName) {
        ObjectNode volume = JsonTrees.object().put("name", name);
        ArrayNode items = volume.putObject("secret")
                .put("secretName", server.secret().name())
                .putArray("items");
        items.addObject().put("key", "tls.crt").put("path", fileName + ".crt");
        items.addObject().put("key", "tls.key").put("path", fileName + ".key");
        PodConfig.putByName(pod, "volumes", volume);
        JsonNode mount = JsonTrees.object().put("name", name).put("mountPath", path);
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
