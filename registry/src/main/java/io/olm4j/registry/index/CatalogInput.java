package io.olm4j.registry.index;

import io.olm4j.registry.fbc.CatalogFiles;
import io.olm4j.registry.fbc.CatalogLoader;
import io.olm4j.registry.fbc.LoadProgress;
import io.olm4j.registry.fbc.LoadedCatalog;
import io.olm4j.registry.fbc.ManifestStore;
import java.io.IOException;

/** Files, and the way to read a catalog from them. */
public record CatalogInput(CatalogFiles files, Format format) {

    /** Reads one kind of catalog. */
    @FunctionalInterface
    public interface Format {
        LoadedCatalog load(CatalogFiles files, ManifestStore store, LoadProgress progress) throws IOException;
    }

    public static CatalogInput fileBased(CatalogFiles files) {
        return new CatalogInput(files, CatalogLoader::load);
    }
}
