package io.olm4j.olmoperator.csv.phases;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.csv.Csv;
import io.olm4j.olmoperator.testing.Manifests;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CsvLineageTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a::Succeeded                              | a |
            a:a:Succeeded                             | a |
            a::Succeeded b:a:Pending                  | a | SUCCESSOR_EXISTS
            a::Succeeded b:a:Pending                  | b | PREDECESSOR_ACTIVE
            a::Replacing b:a:Pending                  | b |
            a::Pending b:a:Installing                 | a | SUCCESSOR_EXISTS SUPERSEDED
            a::Replacing b:a:Replacing c:b:Succeeded  | a | SUCCESSOR_EXISTS SUPERSEDED REPLACED
            a::Replacing b:a:Replacing c:b:Succeeded  | b | SUCCESSOR_EXISTS SUPERSEDED FAILS_FORWARD
            a:b:Succeeded b:a:Pending                 | a |
            a:b:Succeeded b:a:Pending                 | b | REPLACES_ITSELF
            a:c:Pending b:a:Pending c:b:Pending       | b | REPLACES_ITSELF
            a:b:Succeeded b:a:Pending c:a:Succeeded   | a | SUCCESSOR_EXISTS SUPERSEDED REPLACED
            """)
    void findings(String namespace, String name, @Nullable String expected) {
        List<Csv> csvs =
                Stream.of(namespace.split(" ")).map(CsvLineageTest::csv).toList();
        Csv subject =
                csvs.stream().filter(csv -> csv.name().equals(name)).findFirst().orElseThrow();

        assertThat(CsvLineage.of(subject, csvs).findings(false, true).messages().keySet())
                .map(CsvFinding::name)
                .containsExactlyInAnyOrder(expected == null ? new String[0] : expected.split(" "));
    }

    /** Reads {@code name:replaces:phase}. */
    private static Csv csv(String text) {
        String[] parts = text.split(":");
        ObjectNode csv = Manifests.csv("ns", parts[0]);
        csv.withObject("/spec").put("replaces", parts[1]);
        csv.putObject("status").put("phase", parts[2]);
        return Manifests.model(csv);
    }
}
