package io.olm4j.catalog;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One bundle in one channel, without its manifests. Absent text is empty.
 *
 * @param bundlePath the bundle's image; empty if the catalog holds the manifests itself
 * @param properties complete even for an old server, whose APIs and dependencies are restated as properties
 */
public record CatalogEntry(
        String packageName,
        String channel,
        String name,
        String version,
        String replaces,
        List<String> skips,
        String skipRange,
        String bundlePath,
        List<Property> properties,
        @Nullable String deprecation) {
    public CatalogEntry {
        skips = List.copyOf(skips);
        properties = List.copyOf(properties);
    }
}
