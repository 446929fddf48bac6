package io.olm4j.controller;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.json.JsonTrees;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * The objects of one kind, shared by the whole process. Values must not be changed, and come in the order of their keys.
 *
 * <p>Two streams feed it: the watch, and the answers to our own requests, which may run ahead of the watch. The higher
 * resource version wins. An object that we removed leaves an empty entry until the watch catches up, so that an older
 * event cannot bring it back.
 *
 * <p>A list outranks whatever was known before it began, since versions go backwards when etcd is restored.
 */
public final class Cache<T> {
    private static final Logger LOG = Logger.getLogger(Cache.class);

    /** Hears of each change. It runs on the thread that brought the change, so it must be quick. */
    public interface Listener<T> {
        void changed(Key key, @Nullable T before, @Nullable T after);
    }

    /** How an object has reached us. */
    enum Origin {
        LIST,
        WATCH,
        ANSWER
    }

    private record Entry<T>(
            long version, int listsBegun, @Nullable T value) {}

    private final Watch watch;
    private final Function<ObjectNode, @Nullable T> reader;
    private final NavigableMap<Key, Entry<T>> entries = new TreeMap<>();
    private final List<Index<?>> indexes = new ArrayList<>();
    private final List<Listener<T>> listeners = new CopyOnWriteArrayList<>();
    private long watchedVersion;
    private int listsBegun;

    Cache(Watch watch, Function<ObjectNode, @Nullable T> reader) {
        this.watch = watch;
        this.reader = reader;
    }

    public Kind kind() {
        return watch.kind();
    }

    public synchronized Optional<T> get(Key key) {
        return Optional.ofNullable(entries.get(key)).map(Entry::value);
    }

    public Optional<T> get(String namespace, String name) {
        return get(new Key(namespace, name));
    }

    public synchronized List<T> all() {
        return values(entries);
    }

    public synchronized List<T> inNamespace(String namespace) {
        return values(range(namespace));
    }

    public synchronized List<Key> keys() {
        return keys(entries);
    }

    public synchronized List<Key> keysIn(String namespace) {
        return keys(range(namespace));
    }

    /** Adds an index, in which each object is found under all of its {@code terms}. */
    public synchronized <K> Index<K> index(Function<T, ? extends Collection<K>> terms) {
        Index<K> index = new Index<>(terms);
        entries.forEach((key, entry) -> index.move(key, null, entry.value()));
        indexes.add(index);
        return index;
    }

    public void onChange(Listener<T> listener) {
        listeners.add(listener);
    }

    Watch watch() {
        return watch;
    }

    /** Whether this version of the object, or a later one, has been taken already. */
    synchronized boolean holds(ObjectNode object, Origin origin) {
        return covers(entries.get(Key.of(object)), JsonTrees.resourceVersion(object), origin);
    }

    synchronized void beginList() {
        listsBegun++;
    }

    /** Takes an object from a list or a watch event. */
    void watched(ObjectNode object, Origin origin) {
        store(Key.of(object), JsonTrees.resourceVersion(object), read(object), origin);
    }

    /** Takes an object from the answer to one of our own requests. */
    void answered(ObjectNode object) {
        if (watch.covers(Key.of(object)) && !holds(object, Origin.ANSWER)) {
            T value = watch.selects(object) && !isGone(object) ? read(visiblePart(object)) : null;
            store(Key.of(object), JsonTrees.resourceVersion(object), value, Origin.ANSWER);
        }
    }

    /** Returns what to run once a deletion has succeeded. It spares an object that was created anew meanwhile. */
    synchronized Runnable prepareRemoval(Key key) {
        Entry<T> doomed = entries.get(key);
        return doomed == null ? () -> {} : () -> drop(key, doomed.version(), true);
    }

    void deleted(ObjectNode object) {
        // In this order, or a late answer could slip in between and bring the object back.
        advanceTo(JsonTrees.resourceVersion(object));
        drop(Key.of(object), JsonTrees.resourceVersion(object), false);
    }

    /** Ends a full list: what it lacks is gone, unless we wrote it after the list was taken. */
    void listed(Set<Key> present, long version) {
        Map<Key, Long> absent = new LinkedHashMap<>();
        synchronized (this) {
            watchedVersion = version;
            entries.forEach((key, entry) -> {
                if (!present.contains(key)) {
                    absent.put(key, predatesList(entry) ? Math.max(version, entry.version()) : version);
                }
            });
        }
        absent.forEach((key, upTo) -> drop(key, upTo, false));
    }

    synchronized void advanceTo(long version) {
        watchedVersion = Math.max(watchedVersion, version);
    }

    private boolean predatesList(Entry<T> entry) {
        return entry.listsBegun() < listsBegun;
    }

    private boolean covers(@Nullable Entry<T> entry, long version, Origin origin) {
        if (entry == null) {
            return false;
        }
        return (origin == Origin.LIST && predatesList(entry))
                ? entry.version() == version && entry.value() != null
                : entry.version() >= version;
    }

    private void store(Key key, long version, @Nullable T value, Origin origin) {
        T before;
        synchronized (this) {
            Entry<T> old = entries.get(key);
            boolean neverHeld = old == null && value == null;
            if (covers(old, version, origin) || neverHeld || (origin == Origin.ANSWER && version <= watchedVersion)) {
                return;
            }
            before = old == null ? null : old.value();
            entries.put(key, new Entry<>(version, listsBegun, value));
            indexes.forEach(index -> index.move(key, before, value));
        }
        announce(key, before, value);
    }

    private void drop(Key key, long version, boolean leaveMarker) {
        T before;
        synchronized (this) {
            Entry<T> old = entries.get(key);
            if (old == null || old.version() > version) {
                return;
            }
            before = old.value();
            entries.compute(key, (_, _) -> leaveMarker ? new Entry<>(version, listsBegun, null) : null);
            indexes.forEach(index -> index.move(key, before, null));
        }
        announce(key, before, null);
    }

    private void announce(Key key, @Nullable T before, @Nullable T after) {
        if (Objects.equals(before, after)) {
            return;
        }
        for (Listener<T> listener : listeners) {
            try {
                listener.changed(key, before, after);
            } catch (RuntimeException e) {
                LOG.errorf(e, "Cannot handle a change of %s %s", kind().name(), key);
            }
        }
    }

    private @Nullable T read(ObjectNode object) {
        Key key = Key.of(object);
        Events.Subject subject = new Events.Subject(kind(), key, JsonTrees.uid(object));
        ObjectLimits.excessOf(object)
                .ifPresent(excess -> watch.reportUnreadable(subject, "is read only in part, since " + excess));
        try {
            return reader.apply(object);
        } catch (RuntimeException e) {
            watch.reportUnreadable(subject, "is ignored, since it cannot be read: " + e.getMessage());
            return null;
        }
    }

    private ObjectNode visiblePart(ObjectNode object) {
        return watch.isMetadataOnly()
                ? kind().blank(Key.of(object))
                        .set("metadata", object.path("metadata").deepCopy())
                : object.deepCopy();
    }

    /** The write that takes off the last finalizer is answered with an object that no longer exists. */
    private static boolean isGone(ObjectNode object) {
        JsonNode metadata = object.path("metadata");
        return metadata.has("deletionTimestamp")
                && metadata.path("finalizers").isEmpty()
                && object.at("/spec/finalizers").isEmpty()
                && metadata.path("deletionGracePeriodSeconds").asLong() == 0;
    }

    private Map<Key, Entry<T>> range(String namespace) {
        return entries.subMap(new Key(namespace, ""), new Key(namespace + '\0', ""));
    }

    private List<T> values(Map<Key, Entry<T>> part) {
        return part.values().stream().map(Entry::value).filter(Objects::nonNull).toList();
    }

    private List<Key> keys(Map<Key, Entry<T>> part) {
        return part.entrySet().stream()
                .filter(entry -> entry.getValue().value() != null)
                .map(Map.Entry::getKey)
                .toList();
    }

    /** Finds the cache's objects by something other than their key. */
    public final class Index<K> {
        private final Function<T, ? extends Collection<K>> terms;
        private final Map<K, NavigableMap<Key, T>> found = new HashMap<>();

        private Index(Function<T, ? extends Collection<K>> terms) {
            this.terms = terms;
        }

        public List<T> get(K term) {
            synchronized (Cache.this) {
                return found.containsKey(term) ? List.copyOf(found.get(term).values()) : List.of();
            }
        }

        public List<Key> keys(K term) {
            synchronized (Cache.this) {
                return found.containsKey(term) ? List.copyOf(found.get(term).keySet()) : List.of();
            }
        }

        private void move(Key key, @Nullable T before, @Nullable T after) {
            if (before != null) {
                for (K term : terms.apply(before)) {
                    found.computeIfPresent(term, (_, objects) -> {
                        objects.remove(key);
                        return objects.isEmpty() ? null : objects;
                    });
                }
            }
            if (after != null) {
                for (K term : terms.apply(after)) {
                    found.computeIfAbsent(term, _ -> new TreeMap<>()).put(key, after);
                }
            }
        }
    }
}
