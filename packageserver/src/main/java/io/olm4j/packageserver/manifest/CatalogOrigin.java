package io.olm4j.packageserver.manifest;

import java.time.Instant;
import java.util.Map;

/** What a PackageManifest takes from its CatalogSource. */
public record CatalogOrigin(
        String namespace,
        String name,
        String displayName,
        String publisher,
        long priority,
        Instant created,
        Map<String, String> labels) {}
