package io.olm4j.packageserver.manifest;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.io.IOException;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The part of a JSON document that is wanted. Reading skips the rest without building it, and gives the wanted part
 * one form: keys match in any case, null reads as absent, and an absent value is empty.
 */
sealed interface JsonProjection {
    static JsonProjection listOf(JsonProjection element) {
        return new ListOf(element);
    }

    static JsonProjection object(Field... fields) {
        return new Struct(List.of(fields));
    }

    /** A field that the result has even when it is empty. */
    static Field always(String name, JsonProjection shape) {
        return new Field(name, shape, true);
    }

    /** A field that the result has only when it is not empty. */
    static Field optional(String name, JsonProjection shape) {
        return new Field(name, shape, false);
    }

    /** Whether a value is an empty text, list or object. */
    private static boolean isEmpty(JsonNode value) {
        return value.isTextual() ? value.textValue().isEmpty() : value.isEmpty();
    }

    /** Reads the value that starts at the parser's current token. */
    default JsonNode read(JsonParser json) throws IOException {
        return json.currentToken() == JsonToken.VALUE_NULL ? empty() : readPresent(json);
    }

    JsonNode readPresent(JsonParser json) throws IOException;

    JsonNode empty();

    private static void require(boolean holds, JsonParser json, String expected) throws JsonParseException {
        if (!holds) {
            String place = json.getParsingContext().pathAsPointer().toString();
            throw new JsonParseException(json, (place.isEmpty() ? "it" : place) + " is not " + expected);
        }
    }

    record Field(String name, JsonProjection shape, boolean always) {}

    record Text() implements JsonProjection {
        @Override
        public JsonNode readPresent(JsonParser json) throws IOException {
            require(json.hasToken(JsonToken.VALUE_STRING), json, "a string");
            return TextNode.valueOf(json.getText());
        }

        @Override
        public JsonNode empty() {
            return TextNode.valueOf("");
        }
    }

    record Flag() implements JsonProjection {
        @Override
        public JsonNode readPresent(JsonParser json) throws IOException {
            require(json.currentToken().isBoolean(), json, "true or false");
            return BooleanNode.valueOf(json.getBooleanValue());
        }

        @Override
        public JsonNode empty() {
            return BooleanNode.FALSE;
        }
    }

    record TextMap() implements JsonProjection {
        @Override
        public JsonNode readPresent(JsonParser json) throws IOException {
            require(json.isExpectedStartObjectToken(), json, "an object");
            SortedMap<String, JsonNode> entries = new TreeMap<>();
            for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
                json.nextToken();
                entries.put(key, new Text().read(json));
            }
            return new ObjectNode(JsonNodeFactory.instance, entries);
        }

        @Override
        public JsonNode empty() {
            return JsonNodeFactory.instance.objectNode();
        }
    }

    record ListOf(JsonProjection element) implements JsonProjection {
        @Override
        public JsonNode readPresent(JsonParser json) throws IOException {
            require(json.isExpectedStartArrayToken(), json, "a list");
            ArrayNode elements = JsonNodeFactory.instance.arrayNode();
            while (json.nextToken() != JsonToken.END_ARRAY) {
                elements.add(element.read(json));
            }
            return elements;
        }

        @Override
        public JsonNode empty() {
            return JsonNodeFactory.instance.arrayNode();
        }
    }

    record Struct(List<Field> fields) implements JsonProjection {
        @Override
        public JsonNode readPresent(JsonParser json) throws IOException {
            require(json.isExpectedStartObjectToken(), json, "an object");
            ObjectNode found = JsonNodeFactory.instance.objectNode();
            for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
                json.nextToken();
                readField(key, json, found);
            }
            return arrange(found);
        }

        @Override
        public JsonNode empty() {
            return arrange(JsonNodeFactory.instance.objectNode());
        }

        private void readField(String key, JsonParser json, ObjectNode found) throws IOException {
            for (Field field : fields) {
                if (field.name().equalsIgnoreCase(key)) {
                    found.set(field.name(), field.shape().read(json));
                    return;
                }
            }
            json.skipChildren();
        }

        private JsonNode arrange(ObjectNode found) {
            ObjectNode result = JsonNodeFactory.instance.objectNode();
            for (Field field : fields) {
                JsonNode value = found.has(field.name())
                        ? found.get(field.name())
                        : field.shape().empty();
                if (field.always() || !isEmpty(value)) {
                    result.set(field.name(), value);
                }
            }
            return result;
        }
    }
}
