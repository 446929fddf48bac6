package io.olm4j.olmoperator.csv.objects;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.Quantity;
import io.olm4j.json.JsonTrees;
import io.olm4j.olmoperator.cache.model.ComponentObject;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Keeps a Deployment of the original OLM as it is, until its ClusterServiceVersion or Subscription asks for something
 * else. Writing it anew would undo scaling and edits by hand, and could roll its pods. Its hash stays too, for a hand-back.
 */
final class DeploymentTakeover {
    /** The hash that olm4j would have given it, when it was found to be up to date. */
    static final String ACCEPTED_HASH = "olm4j.io/accepted-spec-hash";

    private static final String TEMPLATE = "/spec/template";
    private static final Set<String> OMITTED_VALUES = Set.of("", "0", "false", "null");
    private static final Set<String> QUANTITY_MAPS = Set.of("limits", "requests");

    private DeploymentTakeover() {}

    /**
     * Nothing if the Deployment is olm4j's own, or must be written anyway.
     *
     * @param editable the parts of the spec in which a difference counts as an edit by hand
     */
    static Optional<DesiredObject> of(DesiredObject fresh, Supplier<JsonNode> editable, ComponentObject existing) {
        String found = existing.meta().label(Deployments.SPEC_HASH);
        if (found.isEmpty() || found.startsWith(Deployments.HASH_PREFIX)) {
            return Optional.empty();
        }
        ObjectNode essence = fresh.essence().deepCopy();
        String hash = BlankObjects.labels(essence).remove(Deployments.SPEC_HASH).asText();
        String accepted = existing.meta().label(ACCEPTED_HASH);
        boolean upToDate = accepted.isEmpty()
                ? holds(
                        existing.tree().at(TEMPLATE),
                        beyond(editable.get().path("template"), fresh.object().at(TEMPLATE)),
                        false)
                : accepted.equals(hash);
        if (!upToDate || !DesiredObject.whole(fresh.kind(), essence).isMetBy(existing.tree())) {
            return Optional.empty();
        }
        ObjectNode object = essence.deepCopy().without("spec");
        for (String map : Set.of("/metadata/labels", "/metadata/annotations")) {
            existing.tree().at(map).forEachEntry(object.withObject(map)::set);
        }
        BlankObjects.labels(object).put(ACCEPTED_HASH, hash);
        BlankObjects.labels(essence).put(ACCEPTED_HASH, hash);
        return Optional.of(new DesiredObject(fresh.kind(), object, essence));
    }

    /** What the written value has that the base has not. List items are matched by name, and keep theirs. */
    private static JsonNode beyond(JsonNode base, JsonNode written) {
        if (written.isObject()) {
            ObjectNode rest = JsonTrees.object();
            written.forEachEntry((field, value) -> {
                if (field.equals("name") || !value.equals(base.path(field))) {
                    rest.set(field, beyond(base.path(field), value));
                }
            });
            return rest;
        }
        if (written.isArray()) {
            return JsonTrees.object()
                    .arrayNode()
                    .addAll(written.valueStream()
                            .filter(item -> base.valueStream().noneMatch(item::equals))
                            .map(item -> beyond(
                                    base.valueStream()
                                            .filter(other -> other.has("name")
                                                    && other.path("name").equals(item.path("name")))
                                            .findFirst()
                                            .orElse(MissingNode.getInstance()),
                                    item))
                            .toList());
        }
        return written;
    }

    /** The API server adds defaults, leaves out empty values, and spells quantities its own way. */
    private static boolean holds(JsonNode stored, JsonNode written, boolean quantities) {
        if (written.isObject()) {
            return written.propertyStream()
                    .allMatch(field -> holds(
                            stored.path(field.getKey()),
                            field.getValue(),
                            quantities || QUANTITY_MAPS.contains(field.getKey())));
        }
        if (written.isArray()) {
            return written.valueStream()
                    .allMatch(item -> stored.valueStream().anyMatch(found -> holds(found, item, false)));
        }
        if (stored.isMissingNode()) {
            return OMITTED_VALUES.contains(written.asText());
        }
        return stored.asText().equals(written.asText()) || (quantities && isSameAmount(stored, written));
    }

    private static boolean isSameAmount(JsonNode one, JsonNode other) {
        try {
            return new Quantity(one.asText()).compareTo(new Quantity(other.asText())) == 0;
        } catch (IllegalArgumentException | ArithmeticException malformed) {
            return false;
        }
    }
}
