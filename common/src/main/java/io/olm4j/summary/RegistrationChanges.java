package io.olm4j.summary;

import com.fasterxml.jackson.databind.JsonNode;
import io.olm4j.json.JsonTrees;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Compares the webhooks and APIServices of two ClusterServiceVersions. */
final class RegistrationChanges {
    private RegistrationChanges() {}

    static void add(JsonNode before, JsonNode after, ChangeLines changes) {
        changes.compare(facts(before), facts(after), ChangeRisk.INTERCEPTION, ChangeRisk.REDUCTION);
    }

    static List<String> facts(JsonNode csv) {
        Stream<String> apiServices = csv.at("/spec/apiservicedefinitions/owned")
                .valueStream()
                .map(api -> "APIService %s.%s: %s"
                        .formatted(
                                JsonTrees.text(api, "/version"), JsonTrees.text(api, "/group"), JsonTrees.kind(api)));
        return Stream.concat(
                        csv.at("/spec/webhookdefinitions").valueStream().flatMap(RegistrationChanges::webhook),
                        apiServices)
                .toList();
    }

    private static Stream<String> webhook(JsonNode webhook) {
        String name = JsonTrees.text(webhook, "/type") + " " + JsonTrees.text(webhook, "/generateName") + ": ";
        String terms = (JsonTrees.text(webhook, "/failurePolicy").equals("Ignore") ? "; ignored if it fails" : "")
                + (webhook.path("objectSelector").isEmpty()
                        ? ""
                        : "; only objects with " + JsonTrees.sorted(webhook.path("objectSelector")));
        Stream<String> rules = webhook.path("rules")
                .valueStream()
                .map(rule -> "%s%s of %s in groups %s, versions %s%s"
                        .formatted(
                                name,
                                list(rule, "operations"),
                                list(rule, "resources"),
                                rule.path("apiGroups"),
                                list(rule, "apiVersions"),
                                terms));
        return Stream.concat(
                rules, JsonTrees.texts(webhook.path("conversionCRDs")).stream().map(crd -> name + "converts " + crd));
    }

    private static String list(JsonNode rule, String field) {
        return String.join(", ", new TreeSet<>(JsonTrees.texts(rule.path(field))));
    }
}
