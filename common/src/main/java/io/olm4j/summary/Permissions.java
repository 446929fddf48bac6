package io.olm4j.summary;

import com.fasterxml.jackson.databind.JsonNode;
import io.olm4j.json.JsonTrees;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** RBAC rules taken apart into single rights, so that two spellings of the same rules are equal. */
final class Permissions {

    /** A few lists in one rule multiply to any number of rights. */
    private static final int MOST_RIGHTS = 50_000;

    private static final String ANY = "*";

    private final Set<Right> rights = new HashSet<>();
    private boolean complete = true;

    /** A URL is a resource in the group {@code /}. The name is empty for all objects. */
    private record Right(String holder, String group, String resource, String name, String verb) {

        /** This and the wildcards that include it. */
        Stream<Right> andWider() {
            return Stream.of(group, group.equals("/") ? group : ANY)
                    .flatMap(anyGroup -> Stream.of(resource, ANY)
                            .flatMap(anyResource -> Stream.of(name, "")
                                    .flatMap(anyName -> Stream.of(verb, ANY)
                                            .map(anyVerb ->
                                                    new Right(holder, anyGroup, anyResource, anyName, anyVerb)))));
        }

        String subject() {
            String kind = group.isEmpty() || group.equals("/") ? resource : resource + "." + group;
            return holder + ": " + kind + (name.isEmpty() ? "" : " named " + name);
        }
    }

    /** Adds what a ClusterServiceVersion asks for. */
    Permissions addCsv(JsonNode csv) {
        Map.of("permissions", "in its namespaces", "clusterPermissions", "cluster-wide")
                .forEach((field, scope) -> csv.at("/spec/install/spec/" + field)
                        .forEach(entry -> add(
                                "ServiceAccount " + JsonTrees.text(entry, "/serviceAccountName") + ", " + scope,
                                entry.path("rules"))));
        return this;
    }

    Permissions add(String holder, JsonNode rules) {
        for (JsonNode rule : rules) {
            add(holder, rule, texts(rule, "apiGroups"), texts(rule, "resources"));
            add(holder, rule, List.of("/"), texts(rule, "nonResourceURLs"));
        }
        return this;
    }

    /** False if some rule was too large to take apart. */
    boolean isComplete() {
        return complete;
    }

    /** What these allow and the others do not: a line for each holder and resource. */
    Stream<String> beyond(Permissions others) {
        Map<String, SortedSet<String>> verbs = new TreeMap<>();
        rights.stream()
                .filter(right -> right.andWider().noneMatch(others.rights::contains))
                .forEach(right -> verbs.computeIfAbsent(right.subject(), _ -> new TreeSet<>())
                        .add(right.verb()));
        return verbs.entrySet().stream().map(line -> line.getKey() + ": " + String.join(", ", line.getValue()));
    }

    private void add(String holder, JsonNode rule, List<String> groups, List<String> resources) {
        List<String> names = rule.path("resourceNames").isEmpty() ? List.of("") : texts(rule, "resourceNames");
        List<String> verbs = texts(rule, "verbs");
        double product = (double) groups.size() * resources.size() * names.size() * verbs.size();
        if (product == 0 || rights.size() + product > MOST_RIGHTS) {
            complete &= product == 0;
            return;
        }
        for (String group : groups) {
            for (String resource : resources) {
                names.forEach(
                        name -> verbs.forEach(verb -> rights.add(new Right(holder, group, resource, name, verb))));
            }
        }
    }

    private static List<String> texts(JsonNode rule, String field) {
        return rule.path(field)
                .valueStream()
                .map(item -> JsonTrees.text(item, ""))
                .distinct()
                .toList();
    }
}
