package io.olm4j.olmoperator.csv.objects;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.json.JsonTrees;
import io.olm4j.olmoperator.cache.model.Csv;
import io.olm4j.olmoperator.cache.model.ReleaseView;
import io.olm4j.olmoperator.cache.model.Subscriber;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Applies a Subscription's {@code config} to a pod. */
public final class PodConfig {
    private static final String PROPERTIES = "operatorframework.io/properties";

    private PodConfig() {}

    /**
     * The config for an operator, or a missing node. A Subscription's status may name the operator only after it has
     * appeared, so the package counts as well: otherwise the first rollout would lack the config. Without a
     * Subscription, the config is what the Release has kept of the last one.
     */
    public static JsonNode of(Csv csv, List<Subscriber> subscriptions, List<ReleaseView> releases) {
        List<Predicate<Subscriber>> matches = List.of(
                subscription -> subscription.installedCsv().equals(csv.name()),
                subscription -> subscription.currentCsv().equals(csv.name()),
                subscription -> packageOf(csv)
                        .filter(subscription.packageName()::equals)
                        .isPresent());
        return matches.stream()
                .flatMap(match -> subscriptions.stream().filter(match))
                .findFirst()
                .map(Subscriber::config)
                .or(() -> releases.stream()
                        .filter(release -> release.csvs().contains(csv.name()))
                        .map(ReleaseView::config)
                        .findFirst())
                .orElse(MissingNode.getInstance());
    }

    static void apply(JsonNode config, ObjectNode pod) {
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

    private static Optional<String> packageOf(Csv csv) {
        try {
            return JsonTrees.parseObject(csv.annotations().getOrDefault(PROPERTIES, "{}"))
                    .path("properties")
                    .valueStream()
                    .filter(property -> property.path("type").asText().equals("olm.package"))
                    .map(property -> property.at("/value/packageName").asText())
                    .findFirst();
        } catch (IllegalArgumentException notJson) {
            return Optional.empty();
        }
    }
}
