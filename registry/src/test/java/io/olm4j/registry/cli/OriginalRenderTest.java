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
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Compares {@code render} with the original opm's, on published bundles and catalogs. */
class OriginalRenderTest {

    @Test
    void everyBundleRendersToTheSameDocument() throws IOException {
        List<Path> bundles;
        try (Stream<Path> files = Files.walk(Corpus.bundles(), 3)) {
            bundles = files.filter(folder -> Files.isDirectory(folder.resolve("metadata")))
                    .sorted()
                    .toList();
        }
        List<String> differences = new ArrayList<>();
        for (Path bundle : bundles) {
            Run expected = opm("render", bundle);
            Run ours = registry("render", bundle);
            if (ours.exitCode() != 0 && ours.err().contains("metadata/dependencies.yaml:")) {
                assertThat(bundle).as(ours.err()).endsWith(Path.of("eventing-kogito/1.2.0"));
            } else if (!ours.documents().equals(expected.documents())) {
                differences.add(bundle + ": " + ours.err() + firstDifference(expected.out(), ours.out()));
            }
        }
        assertThat(bundles).isNotEmpty();
        assertThat(differences).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"--output=json", "--output=yaml", "--migrate"})
    void everyPackageRendersToTheSameDocuments(String option) throws IOException {
        List<Path> packages;
        try (Stream<Path> folders = Files.list(Corpus.catalog())) {
            packages = folders.sorted().toList();
        }
        List<String> differences = new ArrayList<>();
        for (Path folder : packages) {
            Run expected = opm("render", option, folder);
            Run ours = registry("render", option, folder);
            if (!ours.documents().equals(expected.documents())) {
                differences.add(folder + ": " + firstDifference(expected.out(), ours.out()));
            }
        }
        assertThat(packages).isNotEmpty();
        assertThat(differences).isEmpty();
    }

    private static String firstDifference(String expected, String actual) {
        int at = Arrays.mismatch(expected.toCharArray(), actual.toCharArray());
        return "expected " + excerpt(expected, at) + " but got " + excerpt(actual, at);
    }

    private static String excerpt(String text, int at) {
        return quote(text.substring(Math.max(0, at - 60), Math.min(text.length(), at + 60)));
    }
}
