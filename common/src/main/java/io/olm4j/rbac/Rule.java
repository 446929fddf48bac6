package io.olm4j.rbac;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.rbac.PolicyRule;
import io.olm4j.json.JsonTrees;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One RBAC rule. */
public record Rule(
        List<String> verbs,
        List<String> apiGroups,
        List<String> resources,
        List<String> resourceNames,
        List<String> urls) {
    private static final String ALL = "*";

    public static Rule of(JsonNode rule) {
        return new Rule(
                texts(rule, "verbs"),
                texts(rule, "apiGroups"),
                texts(rule, "resources"),
                texts(rule, "resourceNames"),
                texts(rule, "nonResourceURLs"));
    }

    public static Rule of(PolicyRule rule) {
        return new Rule(
                texts(rule.getVerbs()),
                texts(rule.getApiGroups()),
                texts(rule.getResources()),
                texts(rule.getResourceNames()),
                texts(rule.getNonResourceURLs()));
    }

    /** The rule as Kubernetes writes it. */
    public ObjectNode tree() {
        ObjectNode tree = JsonTrees.object();
        tree.set("verbs", JsonTrees.array(verbs));
        tree.set("apiGroups", JsonTrees.array(apiGroups));
        tree.set("resources", JsonTrees.array(resources));
        tree.set("resourceNames", JsonTrees.array(resourceNames));
        tree.set("nonResourceURLs", JsonTrees.array(urls));
        return tree.removeIf(JsonNode::isEmpty);
    }

    /** Why Kubernetes would refuse this rule in a role. */
    public Optional<String> fault() {
        if (verbs.isEmpty()) {
            return Optional.of("has no verbs");
        }
        if (urls.isEmpty()) {
            return apiGroups.isEmpty() || resources.isEmpty()
                    ? Optional.of("needs both apiGroups and resources, or else nonResourceURLs")
                    : Optional.empty();
        }
        return apiGroups.isEmpty() && resources.isEmpty() && resourceNames.isEmpty()
                ? Optional.empty()
                : Optional.of("mixes resources with nonResourceURLs");
    }

    /** How many single requests the rule stands for. */
    public long size() {
        double targets = (double) apiGroups.size() * resources.size() * Math.max(1, resourceNames.size());
        return (long) (verbs.size() * (targets + urls.size()));
    }

    boolean allowsVerb(String verb) {
        return verbs.contains(ALL) || verbs.contains(verb);
    }

    boolean allowsResource(String group, String resource) {
        int slash = resource.indexOf('/');
        return (apiGroups.contains(ALL) || apiGroups.contains(group))
                && (resources.contains(ALL)
                        || resources.contains(resource)
                        || (slash >= 0 && resources.contains(ALL + resource.substring(slash))));
    }

    boolean allowsUrl(String url) {
        return urls.stream()
                .anyMatch(mine ->
                        mine.equals(url) || (mine.endsWith(ALL) && url.startsWith(mine.replaceFirst("\\*+$", ""))));
    }

    /** The same few words recur in every role of the cluster, so each is held once. */
    private static List<String> texts(JsonNode rule, String field) {
        return List.copyOf(rule.path(field)
                .valueStream()
                .map(text -> text.asText().intern())
                .toList());
    }

    private static List<String> texts(@Nullable List<String> texts) {
        return texts == null
                ? List.of()
                : texts.stream()
                        .map(text -> Objects.requireNonNullElse(text, ""))
                        .toList();
    }
}
