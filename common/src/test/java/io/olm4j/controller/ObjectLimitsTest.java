package io.olm4j.controller;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.json.JsonTrees;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ObjectLimitsTest {
    @Test
    void aLongKeyIsShortenedSoThatASelectorSelectsNoMore() {
        ObjectNode object = read("{\"spec\": {\"selector\": {\"" + "k".repeat(60_000) + "\": \"v\", \"a\": \"b\"}}}");

        assertThat(ObjectLimits.excessOf(object)).contains("spec.selector has a key of more than 4096 characters");
        assertThat(object.at("/spec/selector").fieldNames()).toIterable().containsExactly("a", "k".repeat(40) + "...");
    }

    @ParameterizedTest
    @CsvSource({"199, false", "200, true", "9999, true"})
    void whatIsTooDeepIsCutAndTheRestCanBeWalked(int levels, boolean cut) {
        ObjectNode object = read("{\"name\": \"kept\", \"spec\": " + "[".repeat(levels) + "]".repeat(levels) + "}");

        assertThat(ObjectLimits.excessOf(object).isPresent()).isEqualTo(cut);
        assertThat(JsonTrees.parse(object.deepCopy().toString()).path("name").asText())
                .isEqualTo("kept");
    }

    private static ObjectNode read(String json) {
        return ObjectLimits.enforce((ObjectNode) ApiTransport.parse(json.getBytes(UTF_8)));
    }
}
