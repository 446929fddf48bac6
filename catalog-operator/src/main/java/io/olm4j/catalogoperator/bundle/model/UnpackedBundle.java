package io.olm4j.catalogoperator.bundle.model;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;

/** A bundle's manifests, in the order of their file names. Nobody may change the trees. */
public record UnpackedBundle(BundleOrigin origin, List<ObjectNode> manifests) {
    public UnpackedBundle {
        manifests = List.copyOf(manifests);
    }

    /** Identifies the content, wherever it came from. */
    public String digest() {
        return origin.digest();
    }
}
