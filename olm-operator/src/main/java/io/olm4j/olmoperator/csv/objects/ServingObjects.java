package io.olm4j.olmoperator.csv.objects;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.IntOrString;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.api.csv.WebhookDefinition;
import io.olm4j.csv.ServingDeployment;
import io.olm4j.json.JsonTrees;
import io.olm4j.naming.Labels;
import io.olm4j.olmoperator.cache.model.ComponentObject;
import io.olm4j.olmoperator.csv.certificates.Keyring;
import io.olm4j.rbac.Rule;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a Deployment needs so that the API server can call it. */
record ServingObjects(ServingDeployment server) {
    private static final int DEFAULT_PORT = 443;

    /** How a caller is told to find it. */
    ObjectNode address(@Nullable Integer containerPort) {
        return JsonTrees.object()
                .put("namespace", server.csv().namespace())
                .put("name", server.serviceName())
                .put("port", port(containerPort));
    }

    /** Its certificate, its Service, and the rights that a server of the Kubernetes API needs. */
    List<DesiredObject> support(Keyring keyring, ExistingObjects inventory) {
        ObjectNode role =
                BlankObjects.owned(server.csv(), Kind.ROLE, server.secret().name());
        role.putArray("rules")
                .add(new Rule(
                                List.of("get"),
                                List.of(""),
                                List.of("secrets"),
                                List.of(server.secret().name()),
                                List.of())
                        .tree());
        return List.of(
                secret(keyring),
                service(),
                DesiredObject.whole(Kind.ROLE, role),
                binding(
                        Kind.ROLE_BINDING,
                        BlankObjects.owned(
                                server.csv(), Kind.ROLE_BINDING, server.secret().name()),
                        Kind.ROLE,
                        server.secret().name()),
                binding(
                        Kind.CLUSTER_ROLE_BINDING,
                        outside(Kind.CLUSTER_ROLE_BINDING, "", ServingDeployment.DELEGATOR_SUFFIX, inventory),
                        Kind.CLUSTER_ROLE,
                        "system:auth-delegator"),
                binding(
                        Kind.ROLE_BINDING,
                        outside(
                                Kind.ROLE_BINDING,
                                ServingDeployment.SYSTEM_NAMESPACE,
                                ServingDeployment.READER_SUFFIX,
                                inventory),
                        Kind.ROLE,
                        "extension-apiserver-authentication-reader"));
    }

    private DesiredObject secret(Keyring keyring) {
        ObjectNode secret =
                BlankObjects.owned(server.csv(), Kind.SECRET, server.secret().name());
        secret.withObjectProperty("metadata").set("annotations", JsonTrees.object(keyring.annotations()));
        secret.put("type", "kubernetes.io/tls").set("data", keyring.data());
        return DesiredObject.whole(Kind.SECRET, secret);
    }

    private DesiredObject service() {
        Map<Integer, ObjectNode> ports = new LinkedHashMap<>();
        server.apiServices()
                .forEach(api -> ports.computeIfAbsent(port(api.containerPort()), ServingObjects::servicePort));
        for (WebhookDefinition webhook : server.webhooks()) {
            ObjectNode port = ports.computeIfAbsent(port(webhook.containerPort()), ServingObjects::servicePort);
            IntOrString target = webhook.targetPort();
            switch (target == null ? null : target.getValue()) {
                case Integer number when number != 0 -> port.put("targetPort", number);
                case String name when !name.isEmpty() -> port.put("targetPort", name);
                case null, default -> {}
            }
        }
        JsonNode matchLabels = server.deployment().spec().at("/selector/matchLabels");
        JsonNode selector =
                matchLabels.isEmpty() ? server.deployment().spec().at("/template/metadata/labels") : matchLabels;
        ObjectNode service = BlankObjects.owned(server.csv(), Kind.SERVICE, server.serviceName());
        service.putObject("spec")
                .<ObjectNode>set("selector", JsonTrees.object(JsonTrees.textMap(selector)))
                .putArray("ports")
                .addAll(ports.values());
        return DesiredObject.whole(Kind.SERVICE, service);
    }

    /** The customary name lacks the namespace. An installation that finds it taken adds its namespace to it. */
    private ObjectNode outside(Kind kind, String namespace, String suffix, ExistingObjects inventory) {
        Key plain = new Key(namespace, server.serviceName() + suffix);
        Key qualified = new Key(namespace, plain.name() + ":" + server.csv().namespace());
        boolean taken = inventory.find(kind, qualified).isPresent()
                || inventory.find(kind, plain).filter(found -> !isOurs(found)).isPresent();
        ObjectNode binding = BlankObjects.labelled(server.csv(), kind, taken ? qualified : plain);
        BlankObjects.labels(binding).put(ServingDeployment.SERVING_LABEL, "true");
        return binding;
    }

    /** The original OLM puts no owner labels on its binding in kube-system. */
    private boolean isOurs(ComponentObject binding) {
        return binding.meta()
                .labelledCsv()
                .map(owner -> owner.namespace().equals(server.csv().namespace()))
                .orElseGet(() -> binding.meta().labels().containsKey(Labels.MANAGED)
                        && binding.tree()
                                .path("subjects")
                                .valueStream()
                                .allMatch(subject -> subject.path("namespace")
                                        .asText()
                                        .equals(server.csv().namespace())));
    }

    private DesiredObject binding(Kind kind, ObjectNode binding, Kind roleKind, String role) {
        binding.putObject("roleRef")
                .put("apiGroup", roleKind.group())
                .put("kind", roleKind.name())
                .put("name", role);
        binding.putArray("subjects")
                .addObject()
                .put("kind", Kind.SERVICE_ACCOUNT.name())
                .put("name", server.account())
                .put("namespace", server.csv().namespace());
        return DesiredObject.whole(kind, binding);
    }

    private static ObjectNode servicePort(int port) {
        return JsonTrees.object()
                .put("name", Integer.toString(port))
                .put("port", port)
                .put("targetPort", port);
    }

    private static int port(@Nullable Integer containerPort) {
        return containerPort == null || containerPort == 0 ? DEFAULT_PORT : containerPort;
    }
}
