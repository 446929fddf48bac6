package io.olm4j.document;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.JsonGeneratorDelegate;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.node.DoubleNode;
import java.io.IOException;
import java.io.StringWriter;
import java.util.HexFormat;
import java.util.function.IntPredicate;

/** Writes a document as JSON, laid out as opm lays it out. */
public final class JsonOutput {

    private static final DefaultIndenter INDENT = new DefaultIndenter("    ", "\n");
    private static final ObjectMapper MAPPER = new ObjectMapper();
    private static final ObjectWriter WRITER = MAPPER.writer(new DefaultPrettyPrinter(Separators.createDefaultInstance()
                            .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                            .withObjectEmptySeparator("")
                            .withArrayEmptySeparator(""))
                    .withObjectIndenter(INDENT)
                    .withArrayIndenter(INDENT))
            .without(JsonWriteFeature.WRITE_HEX_UPPER_CASE);

    private JsonOutput() {}

    public static String of(JsonNode document) throws IOException {
        StringWriter text = new StringWriter();
        try (JsonGenerator out = new JsonGeneratorDelegate(WRITER.createGenerator(text), false) {
            @Override
            public void writeNumber(double value) throws IOException {
                writeNumber(CanonicalJson.decimal(DoubleNode.valueOf(value)));
            }
        }) {
            document.serialize(out, MAPPER.getSerializerProviderInstance());
        }
        return escaped(text + "\n", c -> (c >= 0x7f && c <= 0x9f) || c == 0x2028 || c == 0x2029);
    }

    /** Escapes characters that can stand only inside strings. By default, those that a terminal would act on. */
    public static String escaped(String json, IntPredicate which) {
        StringBuilder safe = new StringBuilder(json.length());
        int done = 0;
        for (int at = 0; at < json.length(); at++) {
            if (which.test(json.charAt(at))) {
                safe.append(json, done, at).append("\\u").append(HexFormat.of().toHexDigits(json.charAt(at)));
                done = at + 1;
            }
        }
        return done == 0 ? json : safe.append(json, done, json.length()).toString();
    }
}
