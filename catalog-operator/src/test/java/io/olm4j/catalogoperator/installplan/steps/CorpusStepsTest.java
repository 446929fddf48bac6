package io.olm4j.catalogoperator.installplan.steps;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.bundle.Bundle;
import io.olm4j.bundle.BundleFiles;
import io.olm4j.bundle.Manifest;
import io.olm4j.catalog.BundleOrigin;
import io.olm4j.catalog.CatalogKey;
import io.olm4j.catalogoperator.bundle.model.BundleManifests;
import io.olm4j.catalogoperator.bundle.model.UnpackedBundle;
import io.olm4j.json.JsonTrees;
import io.olm4j.testing.Corpus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CorpusStepsTest {

    @Test
    void everyPublishedBundleGivesStepsOfKnownKindsAndVersions() throws IOException {
        List<Path> folders;
        try (Stream<Path> paths = Files.walk(Corpus.bundles().resolve("registry-v1"), 3)) {
            folders = paths.filter(path -> path.endsWith("manifests")).toList();
        }
        assertThat(folders).isNotEmpty();

        for (Path folder : folders) {
            Bundle bundle = Bundle.read(BundleFiles.ofFolder(folder.getParent()));
            List<ObjectNode> manifests =
                    bundle.manifests().stream().map(Manifest::object).toList();
            String name = JsonTrees.name(bundle.csv().object());
            BundleOrigin origin = new BundleOrigin(new CatalogKey("olm", "corpus"), "", "", name, "image", "");

            assertThat(BundleManifests.fault(manifests, name)).as(name).isEmpty();
            assertThat(PlanSteps.of(new UnpackedBundle(origin, manifests), "ns", "", ""))
                    .as(name)
                    .allMatch(StepKind::isSupported)
                    .noneMatch(step -> step.resource().version().isEmpty());
        }
    }
}
