package io.olm4j.catalogoperator.catalogsource.pod;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.olm4j.api.catalogsource.CatalogSource;
import io.olm4j.catalogoperator.config.BundlePull;
import io.olm4j.catalogoperator.config.Settings;
import io.olm4j.document.Documents;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** A pod that runs olm4j's registry goes only to nodes for which that image was built. */
class ArchitecturesTest {
    private static final String TERMS =
            "/spec/affinity/nodeAffinity/requiredDuringSchedulingIgnoredDuringExecution/nodeSelectorTerms";
    private static final Settings SETTINGS = new Settings(
            "olm",
            Duration.ZERO,
            "olm4j/registry:1",
            Set.of("arm64", "amd64"),
            true,
            BundlePull.AUTO,
            Set.of(),
            Set.of(),
            Optional.empty(),
            Path.of("unused"),
            Duration.ZERO,
            Duration.ZERO);

    @Test
    void eachAlternativeOfTheCatalogsOwnAffinityGetsTheRequirement() {
        CatalogSource source = source("""
            {extractContent: {catalogDir: /configs}, affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [
              {matchExpressions: [{key: a, operator: Exists}]}, {matchExpressions: [{key: b, operator: Exists}]}]}}}}""");

        for (JsonNode pod : List.of(catalogPod(source), UnpackPod.of(source, "bundle:1", "key", SETTINGS))) {
            assertThat(pod.at(TERMS).findValuesAsText("key"))
                    .containsExactly("a", "kubernetes.io/arch", "b", "kubernetes.io/arch");
            assertThat(pod.at(TERMS + "/0/matchExpressions/1/values").toString())
                    .isEqualTo("[\"amd64\",\"arm64\"]");
        }
    }

    @Test
    void aCatalogWithItsOwnServerMayRunAnywhere() {
        assertThat(catalogPod(source("{}")).path("spec").has("affinity")).isFalse();
        assertThat(UnpackPod.of(source("{}"), "bundle:1", "key", SETTINGS).at(TERMS))
                .hasSize(1);
    }

    private static JsonNode catalogPod(CatalogSource source) {
        return new CatalogPod(source, "catalog:1", SETTINGS, true, "").toTree();
    }

    private static CatalogSource source(String podConfig) {
        JsonNode tree = Documents.readOne(
                "metadata: {name: a, namespace: b, uid: c}\nspec: {sourceType: grpc, image: 'catalog:1', grpcPodConfig: "
                        + podConfig + "}",
                "test");
        return new KubernetesSerialization().convertValue(tree, CatalogSource.class);
    }
}
