package io.olm4j.catalogoperator.preview;

import static org.assertj.core.api.Assertions.assertThat;

import io.olm4j.catalog.CatalogContent;
import io.olm4j.catalogformat.CatalogFolder;
import io.olm4j.testing.Corpus;
import java.io.IOException;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class CorpusResolutionTest {

    @Test
    void everyPublishedPackageResolvesOrNamesTheProviderThatItLacks() throws IOException {
        CatalogContent content = CatalogFolder.read(Corpus.catalog());
        Map<String, String> failures = new TreeMap<>();

        content.packages().forEach((name, offered) -> {
            InstallForecast forecast =
                    InstallForecast.of(content, new InstallForecast.Wish(name, offered.defaultChannel(), "", ""));
            if (forecast.failure() == null) {
                assertThat(forecast.plans().getFirst().getFirst().bundle().packageName())
                        .isEqualTo(name);
            } else {
                failures.put(name, forecast.failure());
            }
        });

        assertThat(content.packages()).hasSize(92);
        assertThat(failures.values()).allSatisfy(message -> assertThat(message).startsWith("Add a catalog that has"));
        assertThat(failures.keySet())
                .isSubsetOf(
                        "alloydb-omni-operator",
                        "openshift-fusion-access-operator",
                        "operator-certification-operator",
                        "pg4k-pgd");
    }
}
