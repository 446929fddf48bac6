package io.olm4j.packageserver.manifest;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Encodes JSON trees, whole or as pieces that can be joined. */
public final class JsonEncoder {
    private static final ObjectMapper MAPPER = new ObjectMapper();

    private JsonEncoder() {}

    public static ObjectNode object() {
        return MAPPER.createObjectNode();
    }

    public static byte[] encode(JsonNode tree) {
        try {
            return MAPPER.writeValueAsBytes(tree);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static JsonNode decode(byte[] json) {
        try {
            return MAPPER.readTree(json);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** An object's members without the braces around them. */
    public static ReplyFragment members(ObjectNode object) {
        byte[] json = encode(object);
        return ReplyFragment.of(Arrays.copyOfRange(json, 1, json.length - 1));
    }

    public static String quote(String text) {
        return new String(encode(TextNode.valueOf(text)), StandardCharsets.UTF_8);
    }

    static JsonParser parser(byte[] json) throws IOException {
        return MAPPER.createParser(json);
    }
}
