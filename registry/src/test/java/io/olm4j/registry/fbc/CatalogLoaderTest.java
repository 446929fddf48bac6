package io.olm4j.registry.fbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.olm4j.registry.Samples;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CatalogLoaderTest {

    @ParameterizedTest
    @MethodSource("io.olm4j.registry.fbc.BrokenPackages#all")
    void leavesOutOnlyTheBrokenPackage(BrokenPackages.Case broken) throws IOException {
        LoadedCatalog catalog = load(broken.yaml() + Samples.pkg("sound"));

        assertThat(catalog.packages()).containsOnlyKeys("sound");
        assertThat(catalog.faults())
                .map(CatalogFault::toString)
                .anySatisfy(fault -> assertThat(fault)
                        .startsWith("f.yaml:" + broken.line() + ": package \"p\": ")
                        .contains(broken.rule()));
    }

    @Test
    void namesAFileThatIsNoCatalog() throws IOException {
        assertThat(load("Just some prose.").faults()).singleElement().satisfies(fault -> {
            assertThat(fault.malformed()).isTrue();
            assertThat(fault.toString()).startsWith("f.yaml:1:").contains(".indexignore");
        });
    }

    @Test
    void keepsTerminalControlsOutOfMessages() throws IOException {
        assertThat(load(Samples.pkg("\"a\\e[2J\\nb\"").replace("\".v1", ".v1\""))
                        .faults())
                .isNotEmpty()
                .allSatisfy(fault ->
                        assertThat(fault.toString()).contains("a\\u001b[2J\\nb").doesNotContain("\033", "\n"));
    }

    private static LoadedCatalog load(String yaml) throws IOException {
        return CatalogLoader.load(CatalogFiles.of("f.yaml", yaml.getBytes(UTF_8)));
    }
}
