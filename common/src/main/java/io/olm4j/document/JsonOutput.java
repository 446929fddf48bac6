package io.olm4j.document;

import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectWriter;
import java.io.IOException;
import java.util.HexFormat;
import java.util.regex.Pattern;

/** Writes a document as JSON, laid out as opm lays it out. */
public final class JsonOutput {
    /** JSON allows these in a string, but a terminal would act on them. */
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\x7f-\\x9f\\u2028\\u2029]");

    private static final DefaultIndenter INDENT = new DefaultIndenter("    ", "\n");
    private static final ObjectWriter WRITER = new ObjectMapper()
            .writer(new DefaultPrettyPrinter(Separators.createDefaultInstance()
                            .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                            .withObjectEmptySeparator("")
                            .withArrayEmptySeparator(""))
                    .withObjectIndenter(INDENT)
                    .withArrayIndenter(INDENT))
            .without(JsonWriteFeature.WRITE_HEX_UPPER_CASE);

    private JsonOutput() {}

    public static String of(JsonNode document) throws IOException {
        return UNPRINTABLE
                .matcher(WRITER.writeValueAsString(document) + "\n")
                .replaceAll(found ->
                        "\\\\u" + HexFormat.of().toHexDigits(found.group().charAt(0)));
    }
}
