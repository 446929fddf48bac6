package io.olm4j.diagnosis;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.csv.CrdDescription;
import io.olm4j.api.csv.WebhookDefinition;
import io.olm4j.csv.Csv;
import io.olm4j.csv.ServingDeployment;
import io.olm4j.json.JsonTrees;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A webhook has no status. That the API server cannot reach it shows only in the error of a request that needs it. */
public final class Webhooks {
    private static final String UNREACHABLE = "its webhooks cannot be called: ";

    /** A refusal is left out: it comes from a pod that is not listening yet, so the path is open. */
    private static final Pattern FAILED_CALL = Pattern.compile(
            "Post \"https://([^:/\"]+)\\.svc:(\\d{1,5})[^\"]*\": .*(?i:timeout|deadline exceeded|no route|unreachable|reset|EOF)");

    private Webhooks() {}

    /** The diagnosis, if the error is that of a call which did not get through to one of this operator's webhooks. */
    public static Optional<Diagnosis> diagnose(Csv csv, String error) {
        Matcher call = FAILED_CALL.matcher(error);
        if (!call.find()) {
            return Optional.empty();
        }
        int port = Integer.parseInt(call.group(2));
        return ServingDeployment.of(csv).stream()
                .filter(server -> server.hosts().contains(call.group(1)))
                .flatMap(server -> server.webhooks().stream())
                .filter(webhook -> webhook.containerPort() == null || webhook.containerPort() == port)
                .findFirst()
                .map(webhook -> Diagnosis.noPath(
                        webhook.targetPort() != null && webhook.targetPort().getValue() instanceof Integer target
                                ? target
                                : port));
    }

    /** The same, as a status message. */
    public static Optional<String> explain(Csv csv, String error) {
        return diagnose(csv, error).map(found -> UNREACHABLE + found.text() + ". " + Diagnosis.quote(error));
    }

    public static boolean isExplanation(String message) {
        return message.startsWith(UNREACHABLE);
    }

    /** One of the operator's own kinds whose creation calls one of its webhooks. */
    public static Optional<CrdDescription> guardedKind(Csv csv) {
        List<WebhookDefinition> webhooks = csv.spec().webhookdefinitions();
        return csv.spec().ownedCrds().stream()
                .filter(crd -> webhooks.stream()
                        .flatMap(webhook -> webhook.rules().stream())
                        .anyMatch(rule -> guardsCreation(rule, crd)))
                .findFirst();
    }

    /** An object of that kind. The operator's own example is the likeliest to pass the schema, which comes first. */
    public static ObjectNode example(Csv csv, String kind) {
        return examples(csv)
                .filter(example -> example.path("kind").asText().equals(kind))
                .map(ObjectNode.class::cast)
                .findFirst()
                .orElseGet(JsonTrees::object);
    }

    private static Stream<JsonNode> examples(Csv csv) {
        try {
            return JsonTrees.parseObject("{\"items\":" + csv.annotations().getOrDefault("alm-examples", "[]") + "}")
                    .path("items")
                    .valueStream();
        } catch (IllegalArgumentException malformed) {
            return Stream.empty();
        }
    }

    private static boolean guardsCreation(JsonNode rule, CrdDescription crd) {
        return lists(rule, "operations", "CREATE")
                && lists(rule, "resources", crd.name().replaceFirst("\\..*", ""))
                && lists(rule, "apiGroups", crd.group());
    }

    private static boolean lists(JsonNode rule, String field, String value) {
        List<String> listed = JsonTrees.texts(rule.path(field));
        return listed.contains(value) || listed.contains("*");
    }
}
