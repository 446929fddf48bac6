package io.olm4j.catalogoperator.installplan.steps;

import static io.olm4j.json.JsonTrees.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.catalogoperator.bundle.model.BundleManifests;
import io.olm4j.json.JsonTrees;
import io.olm4j.naming.Hashes;
import io.olm4j.naming.Labels;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;

/** The accounts, roles and bindings for a ClusterServiceVersion's permissions, named as the reference names them. */
public final class GeneratedRbac {
    private static final String GROUP = "rbac.authorization.k8s.io";

    private static final int MAX_NAME_LENGTH = 63;

    private final String csvName;
    private final String namespace;
    private final Set<ObjectNode> objects = new LinkedHashSet<>();

    private GeneratedRbac(String csvName, String namespace) {
        this.csvName = csvName;
        this.namespace = namespace;
    }

    /** The objects in the order of their creation. Their owner references still lack the owner's UID. */
    public static List<ObjectNode> of(JsonNode csv, String namespace) {
        GeneratedRbac rbac = new GeneratedRbac(JsonTrees.name(csv), namespace);
        csv.at("/spec/install/spec/permissions").forEach(permission -> rbac.grant(permission, true));
        csv.at("/spec/install/spec/clusterPermissions").forEach(permission -> rbac.grant(permission, false));
        return List.copyOf(rbac.objects);
    }

    private void grant(JsonNode entry, boolean namespaced) {
        String account = JsonTrees.text(entry, "/serviceAccountName");
        if (!account.equals("default")) {
            objects.add(start(StepKind.SERVICE_ACCOUNT, account));
        }
        JsonNode rules = canonical(entry.path("rules"));
        ObjectNode permission = object("serviceAccountName", account, "rules", rules);
        String name = namespaced
                ? name(csvName + "-" + account, object("name", csvName, "permission", permission))
                : name(csvName, object("name", csvName, "namespace", namespace, "permission", permission));

        ObjectNode role = start(namespaced ? StepKind.ROLE : StepKind.CLUSTER_ROLE, name);
        role.set("rules", rules);
        objects.add(labelled(role, rules));

        ObjectNode roleRef = object("apiGroup", GROUP, "kind", JsonTrees.kind(role), "name", name);
        List<ObjectNode> subjects = List.of(object("kind", "ServiceAccount", "name", account, "namespace", namespace));
        ObjectNode binding = start(namespaced ? StepKind.ROLE_BINDING : StepKind.CLUSTER_ROLE_BINDING, name);
        binding.setAll(object("roleRef", roleRef, "subjects", subjects));
        objects.add(labelled(binding, object("RoleRef", roleRef, "Subjects", subjects)));
    }

    private ObjectNode start(StepKind kind, String name) {
        ObjectNode object =
                object("apiVersion", kind.apiVersion(), "kind", kind.type().name(), "metadata", object("name", name));
        if (kind.namespaced()) {
            JsonTrees.metadata(object).put("namespace", namespace);
            JsonTrees.addOwner(object, JsonTrees.owner(BundleManifests.CSV, csvName, "", false));
        }
        return object;
    }

    private ObjectNode labelled(ObjectNode object, JsonNode hashed) {
        new TreeMap<>(Labels.ownedBy(BundleManifests.CSV, namespace, csvName)).forEach(JsonTrees.labels(object)::put);
        JsonTrees.labels(object).put(Labels.PERMISSIONS_HASH, Hashes.base62(Hashes.json(hashed)));
        return object;
    }

    /** The rules in the one spelling that is hashed, in which an absent list of rules or verbs is null. */
    private static JsonNode canonical(JsonNode rules) {
        if (!rules.isArray()) {
            return JsonNodeFactory.instance.nullNode();
        }
        ArrayNode canonical = JsonNodeFactory.instance.arrayNode();
        for (JsonNode rule : rules) {
            ObjectNode copy = canonical.addObject();
            copy.set("verbs", rule.path("verbs").isArray() ? texts(rule.path("verbs")) : null);
            for (String field : List.of("apiGroups", "resources", "resourceNames", "nonResourceURLs")) {
                if (!rule.path(field).isEmpty()) {
                    copy.set(field, texts(rule.path(field)));
                }
            }
        }
        return canonical;
    }

    private static ArrayNode texts(JsonNode list) {
        ArrayNode texts = JsonNodeFactory.instance.arrayNode();
        list.forEach(item -> texts.add(JsonTrees.text(item, "")));
        return texts;
    }

    private static String name(String base, JsonNode hashed) {
        String hash = Hashes.base62(Hashes.json(hashed) + "\n");
        boolean fits = base.length() + hash.length() <= MAX_NAME_LENGTH;
        return (fits ? base : base.substring(0, MAX_NAME_LENGTH - hash.length() - 1)) + "-" + hash;
    }
}
