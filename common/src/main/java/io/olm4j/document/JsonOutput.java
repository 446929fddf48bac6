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
import java.util.HexFormat;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.io.output.StringBuilderWriter;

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

    private static final String CONTROLS = IntStream.concat(
                    IntStream.rangeClosed(0x7f, 0x9f), IntStream.of(0x2028, 0x2029))
            .mapToObj(Character::toString)
            .collect(Collectors.joining());

    private JsonOutput() {}

    public static String of(JsonNode document) throws IOException {
        StringBuilderWriter text = new StringBuilderWriter();
        try (JsonGenerator out = new JsonGeneratorDelegate(WRITER.createGenerator(text), false) {
            @Override
            public void writeNumber(double value) throws IOException {
                writeNumber(CanonicalJson.decimal(DoubleNode.valueOf(value)));
            }
        }) {
            document.serialize(out, MAPPER.getSerializerProviderInstance());
        }
        return withoutControls(text.getBuilder().append('\n').toString());
    }

    /** Escapes some characters, which must be ones that can stand only inside strings. */
    public static String escaped(String json, String characters) {
        String safe = json;
        for (int at = 0; at < characters.length(); at++) {
            char character = characters.charAt(at);
            safe = safe.replace(
                    String.valueOf(character), "\\u" + HexFormat.of().toHexDigits(character));
        }
        return safe;
    }

    /** Escapes what Jackson leaves, and a terminal would act on. */
    private static String withoutControls(String json) {
        for (int at = 0; at < json.length(); at++) {
            if (json.charAt(at) >= 0x7f && CONTROLS.indexOf(json.charAt(at)) >= 0) {
                return escaped(json, CONTROLS);
            }
        }
        return json;
    }
}
