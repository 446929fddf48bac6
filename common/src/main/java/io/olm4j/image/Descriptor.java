package io.olm4j.image;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;

/** A manifest's pointer to a blob or to another manifest. */
public record Descriptor(String mediaType, String digest, long size) {
    public static Descriptor of(JsonNode node) throws ImageException {
        String digest = node.path("digest").asText("");
        long size = node.path("size").asLong(-1);
        if (!Digests.isValid(digest) || size < 0) {
            throw ImageException.invalid("a manifest has an entry without a valid digest and size");
        }
        return new Descriptor(node.path("mediaType").asText(""), digest, size);
    }

    public ObjectNode tree() {
        return JsonNodeFactory.instance
                .objectNode()
                .put("mediaType", mediaType)
                .put("digest", digest)
                .put("size", size);
    }

    public static List<Descriptor> listOf(JsonNode array) throws ImageException {
        List<Descriptor> descriptors = new ArrayList<>();
        for (JsonNode node : array) {
            descriptors.add(of(node));
        }
        return List.copyOf(descriptors);
    }
}
