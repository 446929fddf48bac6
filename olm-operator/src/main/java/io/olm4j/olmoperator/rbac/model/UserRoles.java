package io.olm4j.olmoperator.rbac.model;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.json.JsonTrees;
import io.olm4j.naming.Hashes;
import io.olm4j.naming.Labels;
import io.olm4j.naming.OperatorLabels;
import io.olm4j.olmoperator.operatorgroup.membership.OwnedApi;
import io.olm4j.olmoperator.operatorgroup.membership.ResolvedGroup;
import io.olm4j.rbac.Role;
import io.olm4j.rbac.Rule;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** The ClusterRoles that let users work with provided APIs: some for each API, and per group those that gather them. */
public final class UserRoles {
    private static final int LONGEST_NAME = 253;

    private enum Level {
        ADMIN,
        EDIT,
        VIEW;

        List<String> verbs() {
            return switch (this) {
                case ADMIN -> List.of("*");
                case EDIT -> List.of("create", "update", "patch", "delete");
                case VIEW -> List.of("get", "list", "watch");
            };
        }

        String id() {
            return name().toLowerCase(Locale.ROOT);
        }

        String labelFor(String api) {
            return "olm.opgroup.permissions/aggregate-to-" + Hashes.fnv(api) + "-" + id();
        }
    }

    private UserRoles() {}

    /** The roles for one API, owned by its CRD or APIService. */
    public static List<RbacObject> forApi(OwnedApi api, String definitionUid) {
        String prefix = (api.isCrd() ? api.definition().name() : api.plural()) + "-" + api.version() + "-";
        List<RbacObject> roles = new ArrayList<>();
        for (Level level : Level.values()) {
            Rule rule = new Rule(level.verbs(), List.of(api.group()), List.of(api.plural()), List.of(), List.of());
            roles.add(role(prefix + level.id(), level, api, rule));
        }
        if (api.isCrd()) {
            roles.add(role(prefix + "crdview", Level.VIEW, api, onDefinition("get", api)));
        }
        ObjectNode owner =
                RbacObject.reference(api.definedBy(), api.definition().name(), definitionUid, false);
        return roles.stream().map(role -> role.ownedBy(owner)).toList();
    }

    /**
     * What a group's account needs before the roles for an API are made. They widen every namespace admin's rights, so
     * merely naming somebody else's CRD as owned must not bring them about.
     */
    public static Rule rightToPublish(OwnedApi api) {
        return onDefinition("update", api);
    }

    public static List<RbacObject> forGroup(ResolvedGroup group) {
        String name = group.key().name();
        Map<String, String> labels =
                Labels.ownedBy(Kind.OPERATOR_GROUP.name(), group.namespace(), OperatorLabels.cut(name));
        return Stream.of(Level.values())
                .map(level -> {
                    ObjectNode rule = JsonTrees.object();
                    ArrayNode selectors = rule.putArray("clusterRoleSelectors");
                    group.providedApis().stream()
                            .map(level::labelFor)
                            .sorted()
                            .forEach(label -> selectors
                                    .addObject()
                                    .putObject("matchLabels")
                                    .put(label, "true"));
                    return RbacObject.of(new Role(
                            RbacObject.managed(key(group.key(), level), labels),
                            List.of(),
                            selectors.isEmpty() ? MissingNode.getInstance() : rule));
                })
                .toList();
    }

    public static List<Key> keysFor(Key group) {
        return Stream.of(Level.values()).map(level -> key(group, level)).toList();
    }

    private static Key key(Key group, Level level) {
        String prefix = "olm.og." + group.name();
        String suffix = "." + level.id() + "-" + Hashes.base62(group + "/" + level.id());
        return Key.clusterScoped(
                prefix.substring(0, Math.min(prefix.length(), LONGEST_NAME - suffix.length())) + suffix);
    }

    private static RbacObject role(String name, Level level, OwnedApi api, Rule rule) {
        Map<String, String> labels = Map.of(
                "rbac.authorization.k8s.io/aggregate-to-" + level.id(), "true", level.labelFor(api.id()), "true");
        return RbacObject.role(Key.clusterScoped(name), labels, List.of(rule));
    }

    private static Rule onDefinition(String verb, OwnedApi api) {
        return new Rule(
                List.of(verb),
                List.of(api.definedBy().group()),
                List.of(api.definedBy().plural()),
                List.of(api.definition().name()),
                List.of());
    }
}
