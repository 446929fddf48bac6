package io.olm4j.rbac;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.naming.Meta;
import java.util.List;

/** A Role or ClusterRole. The aggregation rule is a missing node where there is none. */
public record Role(Meta meta, List<Rule> rules, JsonNode aggregationRule) {
    public static Role of(ObjectNode object) {
        return new Role(
                Meta.of(object),
                object.path("rules").valueStream().map(Rule::of).toList(),
                object.path("aggregationRule"));
    }
}
