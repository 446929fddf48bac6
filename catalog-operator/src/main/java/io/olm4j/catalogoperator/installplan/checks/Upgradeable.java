package io.olm4j.catalogoperator.installplan.checks;

import com.fasterxml.jackson.databind.JsonNode;
import io.olm4j.json.JsonTrees;
import java.util.Optional;

/** Reads an operator's answer to whether it may be upgraded now. */
public final class Upgradeable {
    private static final String TYPE = "Upgradeable";

    private Upgradeable() {}

    /** Why the operator must not be upgraded, given its OperatorCondition. An override decides alone. */
    public static Optional<String> objection(JsonNode operatorCondition) {
        JsonNode override = JsonTrees.find(operatorCondition.at("/spec/overrides"), "type", TYPE);
        if (!override.isMissingNode()) {
            return has(override, "True") ? Optional.empty() : Optional.of(explain(override));
        }
        // The spec is what the operator writes, and the status may not have caught up with it.
        JsonNode said = JsonTrees.find(operatorCondition.at("/spec/conditions"), "type", TYPE);
        JsonNode condition =
                said.isMissingNode() ? JsonTrees.find(operatorCondition.at("/status/conditions"), "type", TYPE) : said;
        return has(condition, "False") ? Optional.of(explain(condition)) : Optional.empty();
    }

    private static boolean has(JsonNode condition, String status) {
        return JsonTrees.text(condition, "/status").equals(status);
    }

    private static String explain(JsonNode condition) {
        return JsonTrees.text(condition, "/reason") + ": " + JsonTrees.text(condition, "/message");
    }
}
