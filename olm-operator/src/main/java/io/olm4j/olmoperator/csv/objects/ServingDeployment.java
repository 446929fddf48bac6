package io.olm4j.olmoperator.csv.objects;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.IntOrString;
import io.olm4j.api.csv.ApiServiceDescription;
import io.olm4j.api.csv.NamedDeployment;
import io.olm4j.api.csv.WebhookDefinition;
import io.olm4j.controller.Key;
import io.olm4j.controller.Kind;
import io.olm4j.csv.DeploymentSpecs;
import io.olm4j.json.JsonTrees;
import io.olm4j.naming.Labels;
import io.olm4j.naming.ServingNames;
import io.olm4j.olmoperator.cache.model.Component;
import io.olm4j.olmoperator.cache.model.Csv;
import io.olm4j.olmoperator.csv.certificates.Keyring;
import io.olm4j.rbac.Rule;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A Deployment that the API server calls, because it backs an APIService or a webhook. */
public record ServingDeployment(Csv csv, NamedDeployment deployment) {
    public static final String SECRET_SUFFIX = "-service-cert";
    public static final String DELEGATOR_SUFFIX = "-system:auth-delegator";
    public static final String READER_SUFFIX = "-auth-reader";
    public static final String SYSTEM_NAMESPACE = "kube-system";

    /** On the two bindings outside the operator's namespace, to tell them from those of its permissions. */
    public static final String SERVING_LABEL = "olm4j.io/serving";

    private static final int DEFAULT_PORT = 443;

    public static List<ServingDeployment> of(Csv csv) {
        return csv.spec().install().deployments().stream()
                .map(deployment -> new ServingDeployment(csv, deployment))
                .filter(server ->
                        !server.apiServices().isEmpty() || !server.webhooks().isEmpty())
                .toList();
    }

    public String name() {
        return deployment.name();
    }

    public String serviceName() {
        return ServingNames.service(name());
    }

    public Key secret() {
        return new Key(csv.namespace(), ServingNames.certificate(name()));
    }

    public List<String> hosts() {
        String host = serviceName() + "." + csv.namespace();
        return List.of(host, host + ".svc", host + ".svc.cluster.local");
    }

    /** One description for each APIService, however many kinds it serves. */
    public List<ApiServiceDescription> apiServices() {
        Set<String> seen = new HashSet<>();
        return csv.spec().ownedApiServices().stream()
                .filter(api -> seen.add(api.apiServiceName()))
                .filter(api -> name().equals(api.deploymentName()))
                .toList();
    }

    public List<WebhookDefinition> webhooks() {
        return csv.spec().webhookdefinitions().stream()
                .filter(webhook -> name().equals(webhook.deploymentName()))
                .toList();
    }

    /** How a caller is told to find it. */
    ObjectNode address(@Nullable Integer containerPort) {
        return JsonTrees.object()
                .put("namespace", csv.namespace())
                .put("name", serviceName())
                .put("port", port(containerPort));
    }

    /** Its certificate, its Service, and the rights that a server of the Kubernetes API needs. */
    List<DesiredObject> support(Keyring keyring, Inventory inventory) {
        ObjectNode role = Skeletons.owned(csv, Kind.ROLE, secret().name());
        role.putArray("rules")
                .add(new Rule(List.of("get"), List.of(""), List.of("secrets"), List.of(secret().name()), List.of())
                        .tree());
        return List.of(
                secret(keyring),
                service(),
                DesiredObject.whole(Kind.ROLE, role),
                binding(
                        Kind.ROLE_BINDING,
                        Skeletons.owned(csv, Kind.ROLE_BINDING, secret().name()),
                        Kind.ROLE,
                        secret().name()),
                binding(
                        Kind.CLUSTER_ROLE_BINDING,
                        outside(Kind.CLUSTER_ROLE_BINDING, "", DELEGATOR_SUFFIX, inventory),
                        Kind.CLUSTER_ROLE,
                        "system:auth-delegator"),
                binding(
                        Kind.ROLE_BINDING,
                        outside(Kind.ROLE_BINDING, SYSTEM_NAMESPACE, READER_SUFFIX, inventory),
                        Kind.ROLE,
                        "extension-apiserver-authentication-reader"));
    }

    /** The ServiceAccount of its pods. */
    public String account() {
        return DeploymentSpecs.accountOf(deployment);
    }

    private DesiredObject secret(Keyring keyring) {
        ObjectNode secret = Skeletons.owned(csv, Kind.SECRET, secret().name());
        secret.withObjectProperty("metadata").set("annotations", JsonTrees.object(keyring.annotations()));
        secret.put("type", "kubernetes.io/tls").set("data", keyring.data());
        return DesiredObject.whole(Kind.SECRET, secret);
    }

    private DesiredObject service() {
        Map<Integer, ObjectNode> ports = new LinkedHashMap<>();
        apiServices().forEach(api -> ports.computeIfAbsent(port(api.containerPort()), ServingDeployment::servicePort));
        for (WebhookDefinition webhook : webhooks()) {
            ObjectNode port = ports.computeIfAbsent(port(webhook.containerPort()), ServingDeployment::servicePort);
            IntOrString target = webhook.targetPort();
            switch (target == null ? null : target.getValue()) {
                case Integer number when number != 0 -> port.put("targetPort", number);
                case String name when !name.isEmpty() -> port.put("targetPort", name);
                case null, default -> {}
            }
        }
        JsonNode matchLabels = deployment.spec().at("/selector/matchLabels");
        JsonNode selector = matchLabels.isEmpty() ? deployment.spec().at("/template/metadata/labels") : matchLabels;
        ObjectNode service = Skeletons.owned(csv, Kind.SERVICE, serviceName());
        service.putObject("spec")
                .<ObjectNode>set("selector", JsonTrees.object(JsonTrees.textMap(selector)))
                .putArray("ports")
                .addAll(ports.values());
        return DesiredObject.whole(Kind.SERVICE, service);
    }

    /** The customary name lacks the namespace. An installation that finds it taken adds its namespace to it. */
    private ObjectNode outside(Kind kind, String namespace, String suffix, Inventory inventory) {
        Key plain = new Key(namespace, serviceName() + suffix);
        Key qualified = new Key(namespace, plain.name() + ":" + csv.namespace());
        boolean taken = inventory.find(kind, qualified).isPresent()
                || inventory.find(kind, plain).filter(found -> !isOurs(found)).isPresent();
        ObjectNode binding = Skeletons.labelled(csv, kind, taken ? qualified : plain);
        Skeletons.labels(binding).put(SERVING_LABEL, "true");
        return binding;
    }

    /** The original OLM puts no owner labels on its binding in kube-system. */
    private boolean isOurs(Component binding) {
        return binding.meta()
                .labelledCsv()
                .map(owner -> owner.namespace().equals(csv.namespace()))
                .orElseGet(() -> binding.meta().labels().containsKey(Labels.MANAGED)
                        && binding.tree()
                                .path("subjects")
                                .valueStream()
                                .allMatch(subject ->
                                        subject.path("namespace").asText().equals(csv.namespace())));
    }

    private DesiredObject binding(Kind kind, ObjectNode binding, Kind roleKind, String role) {
        binding.putObject("roleRef")
                .put("apiGroup", roleKind.group())
                .put("kind", roleKind.name())
                .put("name", role);
        binding.putArray("subjects")
                .addObject()
                .put("kind", Kind.SERVICE_ACCOUNT.name())
                .put("name", account())
                .put("namespace", csv.namespace());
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
