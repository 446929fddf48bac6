package io.olm4j.registry.cli;

import static io.olm4j.document.Printable.quote;
import static io.olm4j.registry.cli.Run.opm;
import static io.olm4j.registry.cli.Run.registry;
import static org.assertj.core.api.Assertions.assertThat;

import io.olm4j.testing.Corpus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Compares the commands' output with the original opm's, on published bundles and catalogs. */
class OriginalRenderTest {

    @ParameterizedTest
    @ValueSource(strings = {"--output=json", "--output=yaml", "--migrate"})
    void everyBundleRendersToTheSameBytes(String option) throws IOException {
        List<Path> bundles;
        try (Stream<Path> files = Files.walk(Corpus.bundles(), 3)) {
            bundles = files.filter(folder -> Files.isDirectory(folder.resolve("metadata")))
                    .sorted()
                    .toList();
        }
        List<String> differences = new ArrayList<>();
        for (Path bundle : bundles) {
            Run expected = opm("render", option, bundle);
            Run ours = registry("render", option, bundle);
            if (ours.exitCode() != 0 && ours.err().contains("metadata/dependencies.yaml:")) {
                assertThat(bundle).as(ours.err()).endsWith(Path.of("eventing-kogito/1.2.0"));
            } else if (!ours.out().equals(expected.out())) {
                differences.add(bundle + ": " + ours.err() + firstDifference(expected.out(), ours.out()));
            }
        }
        assertThat(bundles).isNotEmpty();
        assertThat(differences).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "render @",
                "render -o yaml @",
                "render --migrate @",
                "render --migrate -o yaml @",
                "alpha list packages @",
                "alpha list channels @",
                "alpha list bundles @"
            })
    void theCatalogGivesTheSameBytes(String command) throws IOException {
        Object[] words = command.replace("@", Corpus.catalog().toString()).split(" ");
        String expected = opm(words).output();
        String ours = registry(words).output();

        assertThat(ours.equals(expected))
                .as(() -> firstDifference(expected, ours))
                .isTrue();
    }

    /**
     * Versions that differ only in build metadata have no order, and opm's is that of an unstable sort. opm also marks a
     * deprecated channel in every package that has a channel of that name.
     */
    @ParameterizedTest
    @ValueSource(strings = {"--draw-v0-semantics=false", "--draw-v0-semantics"})
    void theGraphsHaveTheSameLines(String option) throws IOException {
        Object[] words = {"alpha", "render-graph", option, Corpus.catalog()};

        Set<String> ours = Set.copyOf(drawn(registry(words)));
        Set<String> theirs = Set.copyOf(drawn(opm(words)));

        assertThat(ours).filteredOn(line -> !theirs.contains(line)).isEmpty();
        assertThat(theirs)
                .filteredOn(line -> !ours.contains(line))
                .allMatch(line -> line.matches("style \\S+ fill:#DCD0FF"));
        assertThat(ours).anyMatch(line -> line.endsWith("fill:#DCD0FF"));
    }

    private static List<String> drawn(Run graph) {
        return graph.output()
                .lines()
                .filter(line -> !line.startsWith("linkStyle"))
                .flatMap(OriginalRenderTest::eachMark)
                .toList();
    }

    /** Whether a release is marked as skipped depends on the order, which one package of the corpus leaves open. */
    private static Stream<String> eachMark(String line) {
        String[] words = line.split(" ", -1);
        return words[0].equals("class")
                ? Stream.of(words[1].split(",", -1))
                        .filter(release -> !release.startsWith("gatekeeper-operator-product-"))
                        .map(release -> release + " is " + words[2])
                : Stream.of(line);
    }

    private static String firstDifference(String expected, String actual) {
        int at = Arrays.mismatch(expected.toCharArray(), actual.toCharArray());
        return "expected " + excerpt(expected, at) + " but got " + excerpt(actual, at);
    }

    private static String excerpt(String text, int at) {
        return quote(text.substring(Math.max(0, at - 60), Math.min(text.length(), at + 60)));
    }
}
