package io.olm4j.summary;

import com.fasterxml.jackson.databind.JsonNode;
import io.olm4j.csv.CrdUpgrade;
import io.olm4j.csv.PendingVersions;
import io.olm4j.json.JsonTrees;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Compares two definitions of a CRD: their versions, and the fields and rules of the versions that both have. */
final class CrdChanges {
    /** What a schema says that is no rule: its structure, and text for people. */
    private static final Set<String> NO_RULES =
            Set.of("properties", "items", "additionalProperties", "description", "title", "example", "externalDocs");

    private CrdChanges() {}

    static void add(JsonNode before, JsonNode after, ChangeLines changes) {
        String crd = "CRD " + JsonTrees.name(after);
        changes.compare(versions(before), versions(after), ChangeRisk.ROUTINE, ChangeRisk.API_DROPPED);
        for (String version : CrdUpgrade.served(before)) {
            if (CrdUpgrade.served(after).contains(version)) {
                compare(
                        CrdUpgrade.schema(before, version),
                        CrdUpgrade.schema(after, version),
                        crd + ", " + version + ": ",
                        "",
                        changes);
            }
        }
    }

    private static void compare(JsonNode before, JsonNode after, String prefix, String path, ChangeLines changes) {
        if (before.equals(after)) {
            return;
        }
        String field = prefix + (path.isEmpty() ? "the resource" : "field " + path);
        if (before.isMissingNode() || after.isMissingNode()) {
            changes.add(
                    after.isMissingNode() ? ChangeRisk.API_DROPPED : ChangeRisk.ROUTINE,
                    (after.isMissingNode() ? "- " : "+ ") + field);
            return;
        }
        changes.compare(rules(before, field), rules(after, field), ChangeRisk.VALIDATION, ChangeRisk.VALIDATION);
        Stream.of(before, after)
                .flatMap(schema -> schema.path("properties").propertyStream().map(Map.Entry::getKey))
                .distinct()
                .forEach(name -> compare(
                        before.path("properties").path(name),
                        after.path("properties").path(name),
                        prefix,
                        path.isEmpty() ? name : path + "." + name,
                        changes));
        compare(before.path("items"), after.path("items"), prefix, path + "[]", changes);
        compare(before.path("additionalProperties"), after.path("additionalProperties"), prefix, path + ".*", changes);
    }

    /** In one spelling, since the API server drops what is false or empty and writes 1.0 as 1. */
    private static List<String> rules(JsonNode schema, String field) {
        List<String> rules = new ArrayList<>();
        schema.forEachEntry((keyword, value) -> {
            boolean unset = !keyword.equals("default")
                    && (value.isNull() || value.toString().matches("false|\"\"|\\[]"));
            if (keyword.equals("x-kubernetes-validations")) {
                value.forEach(rule -> rules.add(field + ": rule " + JsonTrees.text(rule, "/rule")));
            } else if (keyword.equals("required")) {
                value.forEach(name -> rules.add(field + ": requires " + name.asText()));
            } else if (!unset && !NO_RULES.contains(keyword)) {
                rules.add(field + ": " + keyword + " "
                        + (value.isNumber()
                                ? value.decimalValue().stripTrailingZeros().toPlainString()
                                : JsonTrees.sorted(value)));
            }
        });
        return rules;
    }

    private static List<String> versions(JsonNode crd) {
        return Stream.of(PendingVersions.SERVED, PendingVersions.STORAGE)
                .flatMap(use -> PendingVersions.versions(crd, use).stream()
                        .map(version -> "CRD " + JsonTrees.name(crd) + ": " + use + " version " + version))
                .toList();
    }
}
