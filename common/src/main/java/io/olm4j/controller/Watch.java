package io.olm4j.controller;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Says which objects of a kind a cache follows, and what it keeps of them. Made by {@link ControllerRuntime#watch}. */
public final class Watch {
    private final ControllerRuntime cluster;
    private final Kind kind;
    private final List<String> selector = new ArrayList<>();
    private Predicate<JsonNode> labelsMatch = labels -> true;
    private String namespace = "";
    private String name = "";
    private boolean metadataOnly;

    Watch(ControllerRuntime cluster, Kind kind) {
        this.cluster = cluster;
        this.kind = kind;
    }

    public Watch inNamespace(String only) {
        namespace = only;
        return this;
    }

    public Watch named(String only) {
        name = only;
        return this;
    }

    public Watch withLabel(String key) {
        return select(key, labels -> labels.has(key));
    }

    public Watch withLabel(String key, String value) {
        return select(key + "=" + value, labels -> value.equals(labels.path(key).textValue()));
    }

    public Watch withoutLabel(String key) {
        return select("!" + key, labels -> !labels.has(key));
    }

    /** Has the server send nothing but {@code metadata}. */
    public Watch metadataOnly() {
        metadataOnly = true;
        return this;
    }

    /** Keeps each object as an instance of the API model. */
    public <T> Cache<T> as(Class<T> model) {
        return as(object -> cluster.read(object, model));
    }

    /**
     * Keeps what {@code reader} makes of each object: ideally a small record, since a change that leaves it equal wakes
     * nobody. The reader owns the tree that it is given, and may return null to leave the object out.
     */
    public <T> Cache<T> as(Function<ObjectNode, @Nullable T> reader) {
        return cluster.add(new Cache<>(this, reader));
    }

    private Watch select(String term, Predicate<JsonNode> test) {
        selector.add(term);
        labelsMatch = labelsMatch.and(test);
        return this;
    }

    Kind kind() {
        return kind;
    }

    boolean isMetadataOnly() {
        return metadataOnly;
    }

    boolean covers(Key key) {
        return (namespace.isEmpty() || namespace.equals(key.namespace()))
                && (name.isEmpty() || name.equals(key.name()));
    }

    boolean selects(ObjectNode object) {
        return labelsMatch.test(object.at("/metadata/labels"));
    }

    /** Equal for watches that ask the server for the same thing. */
    String identity() {
        return path() + metadataOnly;
    }

    String path() {
        return ApiPaths.of(kind, namespace) + "?labelSelector=" + ApiPaths.encode(String.join(",", selector))
                + (name.isEmpty() ? "" : "&fieldSelector=" + ApiPaths.encode("metadata.name=" + name));
    }

    void reportUnreadable(Events.Subject subject, String what) {
        cluster.reportUnreadable(subject, what);
    }
}
