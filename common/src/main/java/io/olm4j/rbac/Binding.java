package io.olm4j.rbac;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.naming.Meta;
import java.util.List;

/**
 * A RoleBinding or ClusterRoleBinding.
 *
 * @param role has no namespace if it is a ClusterRole
 */
public record Binding(Meta meta, Key role, List<Subject> subjects) {
    private static final String ACCOUNT = "User system:serviceaccount:";

    /** Whom a role is granted to. */
    public record Subject(String kind, String namespace, String name) {}

    public static Binding of(ObjectNode object) {
        Meta meta = Meta.of(object);
        String namespace = meta.key().namespace();
        JsonNode role = object.path("roleRef");
        return new Binding(
                meta,
                new Key(
                        role.path("kind").asText().equals("Role") ? namespace : "",
                        role.path("name").asText()),
                object.path("subjects")
                        .valueStream()
                        .map(subject -> new Subject(
                                subject.path("kind").asText(),
                                subject.path("namespace").asText(),
                                subject.path("name").asText()))
                        .toList());
    }

    /** The user and groups as which a ServiceAccount is authenticated. */
    public static List<String> identitiesOf(Key account) {
        return List.of(
                ACCOUNT + account.namespace() + ":" + account.name(),
                "Group system:serviceaccounts:" + account.namespace(),
                "Group system:serviceaccounts",
                "Group system:authenticated");
    }

    /** The users and groups that this binding applies to, in the form of {@link #identitiesOf}. */
    public List<String> identities() {
        return subjects.stream().map(this::identity).toList();
    }

    private String identity(Subject subject) {
        if (!subject.kind().equals("ServiceAccount")) {
            return subject.kind() + " " + subject.name();
        }
        return ACCOUNT + (subject.namespace().isEmpty() ? meta.key().namespace() : subject.namespace()) + ":"
                + subject.name();
    }
}
