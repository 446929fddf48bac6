package io.olm4j.testing;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;

/** Published catalogs and bundles, in the folder that {@code OLM4J_CORPUS} names. Without it, the test is skipped. */
public final class Corpus {

    private Corpus() {}

    /** One file-based catalog, with a folder for each package. */
    public static Path catalog() {
        return file("catalog");
    }

    /** Bundles, as {@code registry-v1/<package>/<version>}, {@code package-manifest} and {@code upstream-fixtures}. */
    public static Path bundles() {
        return file("bundles");
    }

    private static Path file(String name) {
        String corpus = System.getenv().getOrDefault("OLM4J_CORPUS", "");
        boolean present = !corpus.isEmpty() && Files.exists(Path.of(corpus, name));
        String reason = "Skipped: this test needs the corpus; set OLM4J_CORPUS to a folder that has " + name;
        if (!present) {
            System.err.println(reason); // Surefire does not show why a test was skipped
        }
        assumeTrue(present, reason);
        return Path.of(corpus, name);
    }
}
