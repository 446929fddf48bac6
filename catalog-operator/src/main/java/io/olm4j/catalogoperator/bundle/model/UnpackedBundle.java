package io.olm4j.catalogoperator.bundle.model;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.catalog.BundleOrigin;
import io.olm4j.json.JsonTrees;
import java.util.List;

/** A bundle's manifests, in the order of their file names. Nobody may change the trees. */
public record UnpackedBundle(BundleOrigin origin, List<ObjectNode> manifests) {
    public UnpackedBundle {
        manifests = List.copyOf(manifests);
    }

    /** {@code json} is a list of manifests, of which the origin has the digest. */
    public static UnpackedBundle parse(BundleOrigin origin, String json) {
        return new UnpackedBundle(
                origin,
                JsonTrees.parse(json).valueStream().map(ObjectNode.class::cast).toList());
    }

    /** Identifies the content, wherever it came from. */
    public String digest() {
        return origin.digest();
    }
}
