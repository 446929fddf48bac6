package io.olm4j.catalogoperator.bundle;

import static io.olm4j.json.JsonTrees.object;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.catalog.BundleOrigin;
import io.olm4j.catalog.CatalogKey;
import io.olm4j.catalogoperator.bundle.model.UnpackedBundle;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BundleStoreTest {
    private static final List<ObjectNode> MANIFESTS = List.of(object("data", "x".repeat(1000)));

    @TempDir
    Path folder;

    @Test
    void anEntryServesOnlyItsOwnCatalog() throws IOException {
        new BundleStore(folder, 10_000).put(origin("a", "app@sha256:1"), MANIFESTS);
        BundleStore restarted = new BundleStore(folder, 10_000);
        assertThat(restarted.get(origin("a", "app@sha256:1")).map(UnpackedBundle::manifests))
                .contains(MANIFESTS);
        assertThat(restarted.get(origin("b", "app@sha256:1"))).isEmpty();
    }

    @Test
    void aTagIsNeverAnsweredFromDisk() throws IOException {
        BundleStore store = new BundleStore(folder, 10_000);
        BundleOrigin stored = store.put(origin("a", "app:1"), MANIFESTS).origin();
        assertThat(store.get(stored)).isPresent();
        assertThat(store.get(origin("a", "app:1"))).isEmpty();
    }

    @Test
    void theStoreIsBoundedAndIgnoresDamage() throws IOException {
        BundleStore store = new BundleStore(folder, 2_500);
        for (int i = 0; i < 5; i++) {
            store.put(origin("a", "app@sha256:" + i), MANIFESTS);
        }
        assertThat(store.get(origin("a", "app@sha256:4"))).isPresent();
        try (Stream<Path> listing = Files.list(folder.resolve("v1"))) {
            List<Path> files = listing.toList();
            assertThat(files).hasSize(2);
            for (Path file : files) {
                Files.writeString(file, Files.readString(file).substring(0, 500));
            }
        }
        assertThat(store.get(origin("a", "app@sha256:4"))).isEmpty();
    }

    private static BundleOrigin origin(String namespace, String image) {
        return new BundleOrigin(new CatalogKey(namespace, "main"), "app", "stable", "app.v1", image, "");
    }
}
