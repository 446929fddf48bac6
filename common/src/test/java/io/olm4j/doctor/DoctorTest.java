package io.olm4j.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.olm4j.json.JsonTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class DoctorTest {
    private static final Instant NOW = Instant.parse("2026-01-01T12:00:00Z");

    static List<String> fixtures() throws IOException {
        try (Stream<Path> files = Files.list(Fixture.FOLDER)) {
            return files.map(file -> file.getFileName().toString()).sorted().toList();
        }
    }

    /** Each item of a fixture's {@code report} is one paragraph: its heading, then phrases that it must hold. */
    @ParameterizedTest
    @MethodSource("fixtures")
    void reportsExactlyTheExpectedFindingsInOrder(String name) throws IOException {
        Fixture fixture = Fixture.read(name);
        List<List<String>> expected = fixture.file()
                .path("report")
                .valueStream()
                .map(JsonTrees::texts)
                .toList();

        String text = Doctor.examine(fixture, NOW).text();

        List<String> paragraphs = List.of(text.split("\n\n"));
        assertThat(paragraphs.stream()
                        .map(paragraph -> paragraph.lines().findFirst().orElseThrow()))
                .as(text)
                .containsExactlyElementsOf(expected.stream().map(List::getFirst).toList());
        for (int i = 0; i < expected.size(); i++) {
            assertThat(paragraphs.get(i)).contains(expected.get(i));
        }
    }

    @Test
    void jsonLinksEachFindingToItsCause() throws IOException {
        JsonNode findings =
                Doctor.examine(Fixture.read("no-path.yaml"), NOW).json().path("findings");

        assertThat(findings.get(0).fieldNames()).toIterable().containsExactly("object", "cause", "evidence", "remedy");
        assertThat(findings.at("/0/object/kind").asText()).isEqualTo("APIService");
        assertThat(findings.at("/1/followsFrom")).isEqualTo(findings.at("/0/object"));
    }
}
