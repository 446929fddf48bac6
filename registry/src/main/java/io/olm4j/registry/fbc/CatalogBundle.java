package io.olm4j.registry.fbc;

import com.google.protobuf.ByteString;
import io.olm4j.catalog.GroupVersionKind;
import io.olm4j.version.Version;
import java.util.List;

/**
 * A valid bundle. Absent text is empty.
 *
 * @param fields the part of its gRPC message that is the same in every channel, without the manifests. Encoded, it
 *     takes a fraction of the memory.
 */
public record CatalogBundle(
        String name,
        Version version,
        String release,
        String image,
        List<GroupVersionKind> providedApis,
        ByteString fields,
        StoredManifests manifests,
        String deprecation) {

    CatalogBundle completed(StoredManifests allManifests, String message) {
        return new CatalogBundle(name, version, release, image, providedApis, fields, allManifests, message);
    }
}
