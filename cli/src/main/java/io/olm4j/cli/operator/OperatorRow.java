package io.olm4j.cli.operator;

import static io.olm4j.json.JsonTrees.object;
import static io.olm4j.json.JsonTrees.text;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Condition;
import io.olm4j.api.Key;
import io.olm4j.api.csv.CsvPhase;
import io.olm4j.api.subscription.SubscriptionCondition;
import io.olm4j.api.subscription.SubscriptionConditions;
import io.olm4j.api.subscription.SubscriptionStatus;
import io.olm4j.api.subscription.UpgradeObstacle;
import io.olm4j.json.JsonTrees;
import java.util.List;
import java.util.Optional;

/** One operator in {@code list}. Absent text is empty. */
record OperatorRow(
        Key key,
        String subscription,
        String catalog,
        String channel,
        String csv,
        String installed,
        String available,
        boolean ready,
        String heldBy,
        String message) {
    static final String UNKNOWN = "unknown";

    /** {@code csv} is its row in the API server's table, or a missing node. */
    static OperatorRow of(SubscribedOperator operator, JsonNode csv) {
        SubscriptionStatus status = operator.subscription().status();
        Optional<SubscriptionCondition> readiness = SubscriptionConditions.find(status, SubscriptionConditions.READY);
        // The original OLM writes no such condition.
        boolean ready = readiness
                .map(condition -> Condition.TRUE.equals(condition.status()))
                .orElse(hasSucceeded(csv));
        Optional<UpgradeObstacle> obstacle = readiness
                .filter(_ -> !ready)
                .map(condition -> new UpgradeObstacle(
                        requireNonNullElse(condition.reason(), ""), SubscriptionWait.causeIn(condition)))
                .or(() -> UpgradeObstacle.of(status));
        return new OperatorRow(
                new Key(operator.namespace(), operator.packageName()),
                operator.key().name(),
                operator.catalog().toString(),
                requireNonNullElse(operator.subscription().spec().channel(), ""),
                operator.installedCsv(),
                csv.at("/cells/Version").asText(operator.installedCsv()),
                "",
                ready,
                obstacle.map(UpgradeObstacle::reason).orElse(""),
                obstacle.map(UpgradeObstacle::message).orElse(""));
    }

    static OperatorRow withoutSubscription(JsonNode csv) {
        return new OperatorRow(
                Key.of(csv),
                "",
                "",
                "",
                JsonTrees.name(csv),
                text(csv, "/cells/Version"),
                "",
                hasSucceeded(csv),
                "NoSubscription",
                "Nothing upgrades it.");
    }

    OperatorRow withAvailable(String version) {
        return new OperatorRow(key, subscription, catalog, channel, csv, installed, version, ready, heldBy, message);
    }

    List<String> cells() {
        return List.of(
                key.namespace(),
                key.name(),
                installed,
                available,
                ready ? "True" : "False",
                heldBy,
                catalog,
                channel,
                message);
    }

    ObjectNode json() {
        return object(
                "namespace",
                key.namespace(),
                "name",
                key.name(),
                "subscription",
                subscription,
                "catalog",
                catalog,
                "channel",
                channel,
                "csv",
                csv,
                "installed",
                installed,
                "available",
                available,
                "ready",
                ready,
                "heldBy",
                heldBy,
                "message",
                message);
    }

    private static boolean hasSucceeded(JsonNode csv) {
        return text(csv, "/cells/Phase").equals(CsvPhase.SUCCEEDED.toString());
    }
}
