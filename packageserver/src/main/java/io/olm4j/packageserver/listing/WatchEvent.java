package io.olm4j.packageserver.listing;

import io.olm4j.packageserver.manifest.EncodedManifest;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** A watch event. */
public record WatchEvent(Type type, EncodedManifest manifest) {

    /** The kinds of event, named as they are sent. */
    public enum Type {
        ADDED,
        MODIFIED,
        DELETED
    }

    /** What an informer keys its cache by. Several catalogs can offer a package under one key. */
    private record Key(String namespace, String name) {}

    /**
     * The events that lead from one view to another.
     *
     * <p>The last event under a key is always about the manifest that a get would return. So a client that knows only
     * names does not lose a package because one of two catalogs has dropped it.
     */
    public static List<WatchEvent> between(
            NamespaceView before, NamespaceView after, Predicate<EncodedManifest> selected) {
        Map<Key, List<EncodedManifest>> old = byKey(before, selected);
        Map<Key, List<EncodedManifest>> fresh = byKey(after, selected);
        Set<Key> keys = new LinkedHashSet<>(fresh.keySet());
        keys.addAll(old.keySet());
        return keys.stream()
                .flatMap(key ->
                        underOneKey(old.getOrDefault(key, List.of()), fresh.getOrDefault(key, List.of())).stream())
                .toList();
    }

    private static List<WatchEvent> underOneKey(List<EncodedManifest> old, List<EncodedManifest> fresh) {
        List<WatchEvent> changes = new ArrayList<>();
        old.stream()
                .filter(manifest -> counterpart(manifest, fresh).isEmpty())
                .forEach(manifest -> changes.add(new WatchEvent(Type.DELETED, manifest)));
        for (EncodedManifest manifest : fresh.reversed()) {
            Optional<EncodedManifest> former = counterpart(manifest, old);
            if (former.isEmpty()) {
                changes.add(new WatchEvent(Type.ADDED, manifest));
            } else if (!same(former.get(), manifest)
                    || (same(manifest, fresh.getFirst()) && !(changes.isEmpty() && same(manifest, old.getFirst())))) {
                changes.add(new WatchEvent(Type.MODIFIED, manifest));
            }
        }
        return changes;
    }

    private static boolean same(EncodedManifest one, EncodedManifest other) {
        return one.version().equals(other.version());
    }

    private static Optional<EncodedManifest> counterpart(EncodedManifest manifest, List<EncodedManifest> candidates) {
        return candidates.stream()
                .filter(other -> other.origin().name().equals(manifest.origin().name())
                        && other.origin().namespace().equals(manifest.origin().namespace()))
                .findFirst();
    }

    private static Map<Key, List<EncodedManifest>> byKey(NamespaceView view, Predicate<EncodedManifest> selected) {
        return view.manifests()
                .filter(selected)
                .collect(Collectors.groupingBy(
                        manifest -> new Key(view.namespaceOf(manifest), manifest.name()),
                        LinkedHashMap::new,
                        Collectors.toList()));
    }
}
