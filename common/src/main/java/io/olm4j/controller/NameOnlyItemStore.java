package io.olm4j.controller;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.client.informers.cache.ItemStore;
import io.olm4j.api.Key;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Stands in for the operator SDK's own store of primaries: it holds nothing, and answers any key with a bare name. */
final class NameOnlyItemStore<P extends HasMetadata> implements ItemStore<P> {
    private final Supplier<P> blank;

    NameOnlyItemStore(Supplier<P> blank) {
        this.blank = blank;
    }

    P of(Key key) {
        ObjectMeta metadata = new ObjectMeta();
        metadata.setName(key.name());
        metadata.setNamespace(key.namespace().isEmpty() ? null : key.namespace());
        metadata.setUid(key.toString());
        metadata.setResourceVersion("0");
        P handle = blank.get();
        handle.setMetadata(metadata);
        return handle;
    }

    static Key keyOf(HasMetadata handle) {
        ObjectMeta metadata = handle.getMetadata();
        return new Key(Objects.requireNonNullElse(metadata.getNamespace(), ""), metadata.getName());
    }

    @Override
    public P get(String key) {
        int slash = key.indexOf('/');
        return of(new Key(key.substring(0, Math.max(slash, 0)), key.substring(slash + 1)));
    }

    @Override
    public String getKey(P handle) {
        return keyOf(handle).toString();
    }

    @Override
    public @Nullable P put(String key, P object) {
        return null;
    }

    @Override
    public @Nullable P remove(String key) {
        return null;
    }

    @Override
    public Stream<String> keySet() {
        return Stream.empty();
    }

    @Override
    public Stream<P> values() {
        return Stream.empty();
    }

    @Override
    public int size() {
        return 0;
    }
}
