package io.olm4j.image;

import static org.assertj.core.api.Assertions.assertThat;

import io.olm4j.bundle.Bundle;
import io.olm4j.bundle.BundleFiles;
import io.olm4j.testing.TestImage;
import io.olm4j.testing.TestLayer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A bundle's annotations may name another folder for its manifests. */
class ManifestsFolderTest {
    @ParameterizedTest
    @CsvSource({
        "deploy/olm/, named",
        "/deploy/olm, named",
        "./deploy/olm/, named",
        "manifests/, usual",
        "absent/, usual",
        "../bundle/deploy/olm, usual",
        "'', usual"
    })
    void aFolderAndAnImageGiveTheSameFiles(String annotation, String expected, @TempDir Path work) throws IOException {
        Map<String, String> files = Map.of(
                "metadata/annotations.yaml",
                "annotations: {" + Bundle.MANIFESTS_FOLDER + ": '" + annotation + "'}",
                "deploy/olm/named.yaml",
                "kind: A",
                "manifests/usual.yaml",
                "kind: B");
        Path root = work.resolve("bundle");
        TestLayer layer = new TestLayer();
        for (Map.Entry<String, String> file : files.entrySet()) {
            Files.createDirectories(root.resolve(file.getKey()).getParent());
            Files.writeString(root.resolve(file.getKey()), file.getValue());
            layer.file(file.getKey(), file.getValue());
        }
        try (ScriptedRegistry registry = new ScriptedRegistry();
                ImagePuller puller = new ImagePuller(RegistryAccess.secure().withPlainHttp(_ -> true))) {
            RemoteImage image = puller.open(registry.serve(TestImage.of(Map.of(), layer.gzip())), Credentials.none());

            assertThat(List.of(BundleFiles.ofFolder(root), BundleFiles.ofImage(image)))
                    .allSatisfy(bundle -> assertThat(bundle.files())
                            .containsOnlyKeys("manifests/" + expected + ".yaml", "metadata/annotations.yaml"));
        }
    }
}
