package io.olm4j.document;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.io.output.StringBuilderWriter;

/** Compact JSON with sorted keys, so that a value has one text however its file was written. */
public final class CanonicalJson {
    private static final JsonFactory FACTORY =
            JsonFactory.builder().disable(JsonWriteFeature.WRITE_HEX_UPPER_CASE).build();

    private CanonicalJson() {}

    /** For part of a catalog document, where every number has the precision of a double. */
    public static String ofValue(JsonNode node) {
        return write(node, false);
    }

    /** For a Kubernetes manifest, where whole numbers are exact. */
    public static String ofManifest(JsonNode node) {
        return write(node, true);
    }

    private static String write(JsonNode node, boolean exactIntegers) {
        StringBuilderWriter text = new StringBuilderWriter();
        try (JsonGenerator out = FACTORY.createGenerator(text)) {
            write(node, exactIntegers, out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    private static void write(JsonNode node, boolean exactIntegers, JsonGenerator out) throws IOException {
        switch (node.getNodeType()) {
            case OBJECT -> {
                List<Map.Entry<String, JsonNode>> fields = new ArrayList<>(node.properties());
                fields.sort(Map.Entry.comparingByKey());
                out.writeStartObject();
                for (Map.Entry<String, JsonNode> field : fields) {
                    out.writeFieldName(field.getKey());
                    write(field.getValue(), exactIntegers, out);
                }
                out.writeEndObject();
            }
            case ARRAY -> {
                out.writeStartArray();
                for (JsonNode item : node) {
                    write(item, exactIntegers, out);
                }
                out.writeEndArray();
            }
            case STRING -> out.writeString(node.textValue());
            case NUMBER -> out.writeNumber(exactIntegers && node.isIntegralNumber() ? node.asText() : decimal(node));
            case BOOLEAN -> out.writeBoolean(node.booleanValue());
            default -> out.writeNull();
        }
    }

    /** A copy as opm holds a document that it has read: with sorted keys, and numbers of the precision of a double. */
    public static JsonNode normalised(JsonNode node) {
        if (node.isNumber()) {
            String text = decimal(node);
            return text.matches("-?\\d+")
                    ? YamlScalars.integer(new BigInteger(text))
                    : JsonNodeFactory.instance.numberNode(node.doubleValue());
        }
        if (node.isArray()) {
            return JsonNodeFactory.instance
                    .arrayNode()
                    .addAll(node.valueStream().map(CanonicalJson::normalised).toList());
        }
        Map<String, JsonNode> fields = new TreeMap<>();
        node.forEachEntry((key, field) -> fields.put(key, normalised(field)));
        return node.isObject() ? JsonNodeFactory.instance.objectNode().setAll(fields) : node;
    }

    static String decimal(JsonNode number) {
        double value = number.doubleValue();
        if (Double.isInfinite(value)) {
            return number.asText();
        }
        BigDecimal shortest = BigDecimal.valueOf(value).stripTrailingZeros();
        boolean plain = Math.abs(value) >= 1e-6 && Math.abs(value) < 1e21;
        return plain ? shortest.toPlainString() : shortest.toString().toLowerCase(Locale.ROOT);
    }
}
