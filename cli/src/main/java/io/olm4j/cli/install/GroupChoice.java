package io.olm4j.cli.install;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.api.csv.ClusterServiceVersionSpec.InstallMode;
import io.olm4j.cli.invocation.CommandException;
import io.olm4j.csv.InstallModeType;
import io.olm4j.json.JsonTrees;
import io.olm4j.resolution.Wording;
import java.util.List;
import java.util.Optional;

/**
 * Decides which OperatorGroup an operator is installed under.
 *
 * @param modes those that the release declares; none if they are not known
 */
record GroupChoice(String namespace, String release, List<InstallMode> modes) {
    /** Stands for all namespaces among a group's targets. */
    private static final List<String> ALL = List.of("");

    /**
     * The group to create, or none if the namespace has one. That is never changed, since other operators rely on it.
     *
     * @param watched the namespaces that the user has named, or {@code all}
     */
    Optional<ObjectNode> toCreate(List<ObjectNode> groups, List<String> watched) {
        List<String> wanted = watched.equals(List.of("all"))
                ? ALL
                : watched.stream().distinct().sorted().toList();
        if (groups.size() > 1) {
            throw CommandException.blocked("the namespace %s has several OperatorGroups, and must have one: %s"
                    .formatted(
                            namespace,
                            Wording.list(groups.stream().map(JsonTrees::name).toList(), "and")));
        }
        if (groups.size() == 1) {
            checkExisting(groups.getFirst(), wanted);
            return Optional.empty();
        }
        List<String> targets =
                wanted.isEmpty() ? (misfit(List.of(namespace)).isEmpty() ? List.of(namespace) : ALL) : wanted;
        misfit(targets).ifPresent(misfit -> {
            throw CommandException.blocked("%s cannot watch %s (%s); choose others with --watch"
                    .formatted(release, describe(targets), misfit));
        });
        ObjectNode group = Kind.OPERATOR_GROUP.blank(new Key(namespace, namespace));
        return Optional.of(group.set(
                "spec", targets.equals(ALL) ? JsonTrees.object() : JsonTrees.object("targetNamespaces", targets)));
    }

    static String describe(List<String> targets) {
        return targets.isEmpty() || targets.equals(ALL) ? "all namespaces" : Wording.list(targets, "and");
    }

    private void checkExisting(JsonNode group, List<String> wanted) {
        List<String> targets = JsonTrees.texts(group.at("/status/namespaces")).stream()
                .sorted()
                .toList();
        String fact = "the OperatorGroup %s/%s has its operators watch %s"
                .formatted(namespace, JsonTrees.name(group), describe(targets));
        if (!targets.isEmpty() && !wanted.isEmpty() && !wanted.equals(targets)) {
            throw CommandException.blocked(fact + "; leave out --watch, or install in another namespace");
        }
        if (!targets.isEmpty() && misfit(targets).isPresent()) {
            throw CommandException.blocked(fact + ", which " + release + " cannot do; install it in another namespace");
        }
    }

    private Optional<String> misfit(List<String> targets) {
        return modes.isEmpty() ? Optional.empty() : InstallModeType.misfit(modes, namespace, targets);
    }
}
