package io.olm4j.registry.fbc;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.protobuf.ListValue;
import com.google.protobuf.NullValue;
import com.google.protobuf.Struct;
import com.google.protobuf.Value;
import java.nio.ByteBuffer;
import java.util.regex.Pattern;

/**
 * A document of a schema that OLM does not define.
 *
 * @param packageName empty if it belongs to no package
 * @param content an encoded {@code google.protobuf.Struct}, after gRPC's message prefix
 */
public record CustomDocument(String schema, String packageName, StoredBytes content) {

    /** What the schema and the package must look like. */
    public static final Pattern NAME = Pattern.compile("[a-zA-Z0-9][a-zA-Z0-9._-]*");

    static byte[] encode(JsonNode document) {
        byte[] message = struct(document).toByteArray();
        return ByteBuffer.allocate(1 + Integer.BYTES + message.length)
                .put((byte) 0)
                .putInt(message.length)
                .put(message)
                .array();
    }

    private static Struct struct(JsonNode object) {
        Struct.Builder struct = Struct.newBuilder();
        object.properties().forEach(field -> struct.putFields(field.getKey(), value(field.getValue())));
        return struct.build();
    }

    private static Value value(JsonNode node) {
        Value.Builder value = Value.newBuilder();
        switch (node.getNodeType()) {
            case OBJECT -> value.setStructValue(struct(node));
            case ARRAY ->
                value.setListValue(ListValue.newBuilder()
                        .addAllValues(
                                node.valueStream().map(CustomDocument::value).toList()));
            case STRING -> value.setStringValue(node.textValue());
            case NUMBER -> value.setNumberValue(node.doubleValue());
            case BOOLEAN -> value.setBoolValue(node.booleanValue());
            default -> value.setNullValue(NullValue.NULL_VALUE);
        }
        return value.build();
    }
}
