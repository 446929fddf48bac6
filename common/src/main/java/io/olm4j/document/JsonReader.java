package io.olm4j.document;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** Builds the tree of one JSON object, within the limits. */
final class JsonReader {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
    private static final int LONG_TEXT = 512;
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(DocumentLimits.BYTES)
                    .build())
            .build();

    private final DocumentSlice slice;
    private final JsonParser parser;
    private final List<Document.RepeatedKey> repeated = new ArrayList<>();
    private int values;

    private JsonReader(DocumentSlice slice, JsonParser parser) {
        this.slice = slice;
        this.parser = parser;
    }

    static Document parse(DocumentSlice slice) throws IOException {
        if (slice.bytes[slice.start] != '{') {
            throw slice.failure(0, "invalid JSON: expected the '{' of another object");
        }
        try (JsonParser parser = FACTORY.createParser(slice.bytes, slice.start, slice.length())) {
            parser.nextToken();
            JsonReader json = new JsonReader(slice, parser);
            JsonNode content = json.value(1);
            return new Document(content, slice.source, slice.line, List.copyOf(json.repeated));
        } catch (JsonProcessingException e) {
            int linesIn = e.getLocation() == null ? 0 : e.getLocation().getLineNr() - 1;
            String problem = e.getOriginalMessage().replaceAll("(?s) \\((start marker|for \\w+ starting) at .*", "");
            throw slice.failure(Math.max(linesIn, 0), "invalid JSON: " + problem);
        }
    }

    private JsonNode value(int depth) throws IOException {
        JsonToken token = parser.currentToken();
        if (++values > DocumentLimits.VALUES) {
            throw slice.failure(0, DocumentLimits.TOO_MANY);
        }
        if (token.isStructStart() && depth > DocumentLimits.DEPTH) {
            throw slice.failure(parser.currentLocation().getLineNr() - 1, DocumentLimits.TOO_DEEP);
        }
        return switch (token) {
            case START_OBJECT -> object(depth);
            case START_ARRAY -> array(depth);
            case VALUE_STRING -> NODES.textNode(text());
            case VALUE_NUMBER_INT -> YamlScalars.integer(parser.getBigIntegerValue());
            case VALUE_NUMBER_FLOAT -> decimal();
            case VALUE_TRUE, VALUE_FALSE -> NODES.booleanNode(token == JsonToken.VALUE_TRUE);
            default -> NODES.nullNode();
        };
    }

    private ObjectNode object(int depth) throws IOException {
        ObjectNode object = NODES.objectNode();
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            if (object.has(name)) {
                repeated.add(new Document.RepeatedKey(
                        name, slice.line + parser.currentTokenLocation().getLineNr() - 1));
            }
            parser.nextToken();
            object.set(name, value(depth + 1));
        }
        return object;
    }

    private ArrayNode array(int depth) throws IOException {
        ArrayNode array = NODES.arrayNode();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            array.add(value(depth + 1));
        }
        return array;
    }

    private JsonNode decimal() throws IOException {
        if (Double.isInfinite(parser.getDoubleValue())) {
            throw slice.failure(parser.currentLocation().getLineNr() - 1, "the number is too large");
        }
        return NODES.numberNode(parser.getDoubleValue());
    }

    /** Copies long plain ASCII straight from the input, where the parser would pass it through three buffers. */
    private String text() throws IOException {
        int from = slice.start + (int) parser.currentTokenLocation().getByteOffset() + 1;
        int to = ByteSearch.find(slice.bytes, from, slice.end, '"', '\\');
        boolean plain = to - from >= LONG_TEXT
                && to < slice.end
                && slice.bytes[to] == '"'
                && ByteSearch.findUnprintable(slice.bytes, from, to) == to;
        return plain ? new String(slice.bytes, from, to - from, StandardCharsets.ISO_8859_1) : parser.getText();
    }
}
