package io.olm4j.csv;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.function.Predicate;

/** Applies a Subscription's {@code config} to a pod. */
public final class PodConfig {

    private PodConfig() {}

    public static void apply(JsonNode config, ObjectNode pod) {
        for (ObjectNode container : containers(pod)) {
            config.path("env").forEach(item -> putByName(container, "env", item));
            config.path("envFrom").forEach(item -> put(container.withArrayProperty("envFrom"), item, item::equals));
            config.path("volumeMounts").forEach(item -> putByName(container, "volumeMounts", item));
            replace(container, config, "resources");
        }
        config.path("volumes").forEach(item -> putByName(pod, "volumes", item));
        config.path("tolerations").forEach(item -> put(pod.withArrayProperty("tolerations"), item, item::equals));
        replace(pod, config, "nodeSelector");
        if (config.path("affinity").isObject()) {
            applyAffinity(config.path("affinity"), pod);
        }
    }

    static List<ObjectNode> containers(ObjectNode pod) {
        return pod.path("containers").valueStream().map(ObjectNode.class::cast).toList();
    }

    static void putByName(ObjectNode parent, String list, JsonNode item) {
        put(parent.withArrayProperty(list), item, other -> other.path("name").equals(item.path("name")));
    }

    /** Puts the item in the place of the first that is the same, or else last. */
    static void put(ArrayNode list, JsonNode item, Predicate<JsonNode> isSame) {
        for (int i = 0; i < list.size(); i++) {
            if (isSame.test(list.get(i))) {
                list.set(i, item.<JsonNode>deepCopy());
                return;
            }
        }
        list.add(item.<JsonNode>deepCopy());
    }

    private static void replace(ObjectNode target, JsonNode config, String field) {
        if (config.hasNonNull(field)) {
            target.set(field, config.get(field).deepCopy());
        }
    }

    private static void applyAffinity(JsonNode override, ObjectNode pod) {
        ObjectNode affinity = pod.withObjectProperty("affinity");
        override.forEachEntry((part, value) -> {
            if (value.isObject() && value.isEmpty()) {
                affinity.remove(part);
            } else {
                replace(affinity, override, part);
            }
        });
        if (override.isEmpty() || affinity.isEmpty()) {
            pod.remove("affinity");
        }
    }
}
