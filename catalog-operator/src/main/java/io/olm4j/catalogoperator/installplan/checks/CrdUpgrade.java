package io.olm4j.catalogoperator.installplan.checks;

import com.fasterxml.jackson.databind.JsonNode;
import io.olm4j.json.JsonTrees;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The rules for replacing one definition of a CRD by another. */
public record CrdUpgrade(JsonNode current, JsonNode next) {
    public static boolean convertsByWebhook(JsonNode crd) {
        return JsonTrees.text(crd, "/spec/conversion/strategy").equals("Webhook");
    }

    /** The versions in which resources may be stored, but which the next definition drops. */
    public List<String> lostVersions() {
        return current.at("/status/storedVersions")
                .valueStream()
                .map(JsonNode::asText)
                .filter(name -> version(next, name).isMissingNode())
                .toList();
    }

    /** The next schema of each version that both serve, where it differs from the current one. */
    public Map<String, JsonNode> changedSchemas() {
        Map<String, JsonNode> changed = new LinkedHashMap<>();
        for (JsonNode after : next.at("/spec/versions")) {
            JsonNode before = version(current, JsonTrees.text(after, "/name"));
            boolean served =
                    before.path("served").asBoolean() && after.path("served").asBoolean();
            if (served && !before.path("schema").equals(after.path("schema"))) {
                changed.put(JsonTrees.text(after, "/name"), after.at("/schema/openAPIV3Schema"));
            }
        }
        return changed;
    }

    private static JsonNode version(JsonNode crd, String name) {
        return JsonTrees.find(crd.at("/spec/versions"), "name", name);
    }
}
