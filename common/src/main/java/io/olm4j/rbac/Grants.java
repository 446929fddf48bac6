package io.olm4j.rbac;

import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** All the rules that apply to one account in one place. */
public record Grants(List<Rule> rules) {
    /** Whether every request that the rule stands for is allowed, by whichever rules. */
    public boolean cover(Rule wanted) {
        return wanted.verbs().stream().allMatch(verb -> {
            List<Rule> forVerb =
                    rules.stream().filter(rule -> rule.allowsVerb(verb)).toList();
            return wanted.urls().stream().allMatch(url -> forVerb.stream().anyMatch(rule -> rule.allowsUrl(url)))
                    && wanted.apiGroups().stream()
                            .allMatch(group -> wanted.resources().stream()
                                    .allMatch(resource -> cover(forVerb, group, resource, wanted.resourceNames())));
        });
    }

    private static boolean cover(List<Rule> rules, String group, String resource, List<String> names) {
        Set<String> allowedNames = new HashSet<>();
        for (Rule rule : rules) {
            if (rule.allowsResource(group, resource)) {
                if (rule.resourceNames().isEmpty()) {
                    return true;
                }
                allowedNames.addAll(rule.resourceNames());
            }
        }
        return !names.isEmpty() && allowedNames.containsAll(names);
    }
}
