package io.olm4j.catalogoperator.catalogsource.pod;

import static io.olm4j.json.JsonTrees.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.catalogsource.CatalogSource;
import io.olm4j.json.JsonTrees;
import io.olm4j.naming.Hashes;
import io.olm4j.naming.Labels;
import io.olm4j.naming.Names;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The objects around a catalog's pod. */
public final class CatalogObjects {
    /** On the account: the pull secrets that came from the spec, as opposed to those that the platform added. */
    private static final String OWN_SECRETS = "olm4j.io/pull-secrets";

    private CatalogObjects() {}

    public static String accountName(CatalogSource source) {
        return Names.shorten(
                source.getMetadata().getName() + (CatalogSourceSpecs.isConfigMap(source) ? "-configmap-server" : ""),
                Names.LONGEST_NAME);
    }

    public static String serviceName(CatalogSource source) {
        return Names.asLabel(source.getMetadata().getName().replace('.', '-'));
    }

    /** The account, with the spec's pull secrets and those that others have added to the {@code existing} one. */
    public static ObjectNode account(CatalogSource source, JsonNode existing) {
        List<String> ownBefore = List.of(
                existing.at("/metadata/annotations").path(OWN_SECRETS).asText().split(","));
        List<String> secrets = Stream.concat(
                        pullSecrets(existing).stream().filter(name -> !ownBefore.contains(name)),
                        CatalogSourceSpecs.secrets(source).stream())
                .distinct()
                .sorted()
                .toList();
        ObjectNode account = start(source, "v1", "ServiceAccount", accountName(source), true);
        JsonTrees.annotations(account).put(OWN_SECRETS, String.join(",", CatalogSourceSpecs.secrets(source)));
        account.putArray("imagePullSecrets").addAll(CatalogSourceSpecs.references(secrets));
        return account;
    }

    public static List<String> pullSecrets(JsonNode account) {
        return account.path("imagePullSecrets")
                .valueStream()
                .map(secret -> JsonTrees.text(secret, "/name"))
                .toList();
    }

    public static ObjectNode service(CatalogSource source) {
        ObjectNode port = object("name", "grpc", "port", CatalogPod.PORT, "targetPort", CatalogPod.PORT);
        ObjectNode spec = object("ports", List.of(port), "selector", servingPods(source));
        ObjectNode service =
                start(source, "v1", "Service", serviceName(source), false).set("spec", spec);
        JsonTrees.labels(service).put("olm.service-spec-hash", Hashes.base62(spec.toString()));
        return service;
    }

    /** Clients may reach the server, and only unpacking pods, whose sidecars may need to, can call out. */
    public static List<ObjectNode> networkPolicies(CatalogSource source) {
        ObjectNode grpc = object("ports", List.of(object("protocol", "TCP", "port", CatalogPod.PORT)));
        ObjectNode unpackers = object(
                "matchLabels", Map.of(Labels.MANAGED, "true"),
                "matchExpressions", List.of(object("key", UnpackPod.LABEL, "operator", "Exists")));
        return List.of(
                policy(source, "-grpc-server", object("matchLabels", servingPods(source)), List.of(grpc), List.of()),
                policy(source, "-unpack-bundles", unpackers, List.of(), List.of(object())));
    }

    private static ObjectNode policy(
            CatalogSource source, String suffix, ObjectNode pods, List<ObjectNode> ingress, List<ObjectNode> egress) {
        String name = source.getMetadata().getName();
        ObjectNode policy = start(source, "networking.k8s.io/v1", "NetworkPolicy", name + suffix, false);
        JsonTrees.labels(policy).put(CatalogPod.SERVING_LABEL, CatalogSourceSpecs.label(source));
        return policy.set(
                "spec",
                object(
                        "podSelector",
                        pods,
                        "policyTypes",
                        List.of("Ingress", "Egress"),
                        "ingress",
                        ingress,
                        "egress",
                        egress));
    }

    private static Map<String, String> servingPods(CatalogSource source) {
        return Map.of(CatalogPod.SERVING_LABEL, CatalogSourceSpecs.label(source), Labels.MANAGED, "true");
    }

    private static ObjectNode start(
            CatalogSource source, String apiVersion, String kind, String name, boolean controlled) {
        ObjectNode object = object("apiVersion", apiVersion, "kind", kind);
        JsonTrees.metadata(object)
                .put("name", Names.shorten(name, Names.LONGEST_NAME))
                .put("namespace", source.getMetadata().getNamespace());
        JsonTrees.labels(object).put(Labels.MANAGED, "true");
        JsonTrees.addOwner(object, CatalogSourceSpecs.ownerReference(source, controlled));
        return object;
    }
}
