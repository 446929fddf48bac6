package io.olm4j.registry.fbc;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.document.CanonicalJson;
import java.util.List;
import java.util.Map;

/** Copies a value into a fixed form: unknown fields go, required ones appear, and wrong types are reported. */
@FunctionalInterface
interface ValueShape {
    ValueShape TEXT = value -> JsonNodeFactory.instance.textNode(value.text());
    ValueShape FLAG = value -> JsonNodeFactory.instance.booleanNode(value.flag());
    ValueShape INTEGER = value -> JsonNodeFactory.instance.numberNode(value.integer());
    ValueShape ANY = value -> CanonicalJson.normalised(value.node());
    ValueShape TEXT_MAP = value -> {
        ObjectNode map = JsonNodeFactory.instance.objectNode();
        value.object()
                .node()
                .propertyStream()
                .map(Map.Entry::getKey)
                .sorted()
                .forEach(key -> map.put(key, value.text(key)));
        return map;
    };

    /** A field of a {@link #struct}, which is written under {@code name} and read from {@code source}. */
    record Field(String name, String source, ValueShape shape, boolean optional) {
        Field from(String otherSource) {
            return new Field(name, otherSource, shape, optional);
        }
    }

    JsonNode copy(DocumentFields value);

    static Field always(String name, ValueShape shape) {
        return new Field(name, name, shape, false);
    }

    /** A field that is left out when it is empty or zero. */
    static Field optional(String name, ValueShape shape) {
        return new Field(name, name, shape, true);
    }

    static ValueShape list(ValueShape item) {
        return value -> {
            ArrayNode list = JsonNodeFactory.instance.arrayNode();
            value.items().forEach(each -> list.add(item.copy(each)));
            return list;
        };
    }

    static ValueShape struct(Field... fields) {
        return struct(List.of(fields));
    }

    static ValueShape struct(List<Field> fields) {
        return value -> {
            value.object();
            ObjectNode struct = JsonNodeFactory.instance.objectNode();
            for (Field field : fields) {
                JsonNode copy = field.shape().copy(value.get(field.source()));
                boolean blank = field.shape().equals(ANY) ? copy.isMissingNode() : isBlank(copy);
                if (!field.optional() || !blank) {
                    struct.set(field.name(), copy);
                }
            }
            return struct;
        };
    }

    private static boolean isBlank(JsonNode node) {
        return node.isTextual() ? node.textValue().isEmpty() : node.isEmpty() && !node.asBoolean();
    }
}
