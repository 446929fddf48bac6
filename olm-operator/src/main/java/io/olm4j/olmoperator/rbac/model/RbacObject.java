package io.olm4j.olmoperator.rbac.model;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.json.JsonTrees;
import io.olm4j.naming.Labels;
import io.olm4j.naming.Meta;
import io.olm4j.naming.Owners;
import io.olm4j.rbac.Binding;
import io.olm4j.rbac.Role;
import io.olm4j.rbac.Rule;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A role or a binding, of a namespace or of the cluster, as it is or as it should be.
 *
 * @param body the rules and aggregation rule, or the role reference and subjects
 * @param owner the reference to write; an object that exists has its owners in {@code meta}
 */
public record RbacObject(
        Kind kind, Meta meta, ObjectNode body, @Nullable ObjectNode owner) {
    private static final String GROUP = "rbac.authorization.k8s.io";

    public static RbacObject of(Role role) {
        ObjectNode body = JsonTrees.object();
        if (isClusterWide(role.meta())) {
            // In a patch, this removes a rule that is no longer wanted.
            body.putNull("aggregationRule");
        }
        if (role.aggregationRule().isObject()) {
            // Kubernetes fills in the rules of such a role.
            body.set("aggregationRule", role.aggregationRule());
        } else {
            body.putArray("rules").addAll(role.rules().stream().map(Rule::tree).toList());
        }
        return new RbacObject(isClusterWide(role.meta()) ? Kind.CLUSTER_ROLE : Kind.ROLE, role.meta(), body, null);
    }

    public static RbacObject of(Binding binding) {
        ObjectNode body = JsonTrees.object();
        body.putObject("roleRef")
                .put("apiGroup", GROUP)
                .put("kind", (binding.role().namespace().isEmpty() ? Kind.CLUSTER_ROLE : Kind.ROLE).name())
                .put("name", binding.role().name());
        ArrayNode subjects = body.putArray("subjects");
        binding.subjects()
                .forEach(subject -> subjects.addObject()
                        .put("kind", subject.kind())
                        .put("name", subject.name())
                        .put("namespace", subject.namespace()));
        Kind kind = isClusterWide(binding.meta()) ? Kind.CLUSTER_ROLE_BINDING : Kind.ROLE_BINDING;
        return new RbacObject(kind, binding.meta(), body, null);
    }

    public static RbacObject role(Key key, Map<String, String> labels, List<Rule> rules) {
        return of(new Role(managed(key, labels), rules, MissingNode.getInstance()));
    }

    public static RbacObject binding(Key key, Map<String, String> labels, String role, List<Binding.Subject> subjects) {
        return of(new Binding(managed(key, labels), new Key(key.namespace(), role), subjects));
    }

    static Meta managed(Key key, Map<String, String> labels) {
        Map<String, String> all = new HashMap<>(labels);
        all.put(Labels.MANAGED, "true");
        return new Meta(key, "", all, List.of(), false);
    }

    public static ObjectNode reference(Kind kind, String name, String uid, boolean controller) {
        return JsonTrees.object()
                .put("apiVersion", kind.apiVersion())
                .put("kind", kind.name())
                .put("name", name)
                .put("uid", uid)
                .put("controller", controller)
                .put("blockOwnerDeletion", false);
    }

    public RbacObject ownedBy(@Nullable ObjectNode reference) {
        return new RbacObject(kind, meta, body, reference);
    }

    public Key key() {
        return meta.key();
    }

    boolean hasNameOf(RbacObject other) {
        return kind.equals(other.kind) && key().equals(other.key());
    }

    /** Others may add labels and owners of their own. */
    public boolean isMetBy(RbacObject actual) {
        ObjectNode reference = owner;
        return body.equals(actual.body)
                && actual.meta.labels().entrySet().containsAll(meta.labels().entrySet())
                && (reference == null
                        || actual.meta.owners().stream()
                                .anyMatch(other ->
                                        other.uid().equals(reference.path("uid").asText())));
    }

    /** Whether OLM made the object for the same owner, or for an earlier one of that name. If not, it is another's. */
    public boolean mayReplace(RbacObject actual) {
        ObjectNode reference = owner;
        return reference == null
                || actual.meta.owners().stream()
                        .anyMatch(other -> other.name()
                                        .equals(reference.path("name").asText())
                                && other.kind()
                                        .equalsIgnoreCase(reference.path("kind").asText()))
                || (actual.meta.owners().isEmpty() && body.equals(actual.body));
    }

    /** Serves both to create the object and as a merge patch. */
    public ObjectNode tree() {
        ObjectNode tree = kind.blank(key()).setAll(body);
        ObjectNode metadata = tree.withObjectProperty("metadata").set("labels", JsonTrees.object(meta.labels()));
        if (owner != null) {
            metadata.putArray("ownerReferences").add(owner);
        }
        return Owners.fitLabel(tree);
    }

    private static boolean isClusterWide(Meta meta) {
        return meta.key().namespace().isEmpty();
    }
}
