package io.olm4j.api;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Comparator;

/** The namespace and name of an object. The namespace is empty for a cluster-scoped one. */
public record Key(String namespace, String name) implements Comparable<Key> {
    private static final Comparator<Key> ORDER =
            Comparator.comparing(Key::namespace).thenComparing(Key::name);

    public static Key clusterScoped(String name) {
        return new Key("", name);
    }

    public static Key of(JsonNode object) {
        JsonNode metadata = object.path("metadata");
        return new Key(
                SharedNames.of(metadata.path("namespace").asText()),
                SharedNames.of(metadata.path("name").asText()));
    }

    @Override
    public int compareTo(Key other) {
        return ORDER.compare(this, other);
    }

    @Override
    public String toString() {
        return namespace.isEmpty() ? name : namespace + "/" + name;
    }
}
