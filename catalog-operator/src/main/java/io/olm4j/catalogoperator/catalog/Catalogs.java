package io.olm4j.catalogoperator.catalog;

import io.micrometer.core.instrument.MeterRegistry;
import io.olm4j.catalog.CatalogKey;
import io.olm4j.catalogclient.CatalogClient;
import io.olm4j.catalogclient.CatalogDialer;
import io.olm4j.catalogclient.CatalogException;
import io.olm4j.catalogoperator.catalog.model.CatalogState;
import jakarta.annotation.PreDestroy;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/** What each catalog offers and whether it answers. The CatalogSource reconciler says which to follow. */
@Singleton
public final class Catalogs {
    private static final CatalogState UNSEEN = new CatalogState(null, null, true, Set.of());

    private final CatalogDialer dialer;
    private final MeterRegistry meters;
    private final Map<CatalogKey, CatalogFollower> feeds = new ConcurrentHashMap<>();
    private final List<Consumer<CatalogKey>> listeners = new CopyOnWriteArrayList<>();

    Catalogs(CatalogDialer dialer, MeterRegistry meters) {
        this.dialer = dialer;
        this.meters = meters;
    }

    public CatalogState state(CatalogKey key) {
        CatalogFollower feed = feeds.get(key);
        return feed == null ? UNSEEN : feed.state();
    }

    /** The listener hears of each change of a catalog's state or connection. It must be quick. */
    public void onChange(Consumer<CatalogKey> listener) {
        listeners.add(listener);
    }

    /** Starts to follow a catalog, or goes on. Another UID is another catalog, which inherits no content. */
    public CatalogFollower feed(CatalogKey key, String uid) {
        CatalogFollower old = feeds.get(key);
        if (old != null && old.uid().equals(uid)) {
            return old;
        }
        forget(key);
        CatalogFollower feed = new CatalogFollower(key, uid, dialer, meters, () -> announce(key));
        feeds.put(key, feed);
        return feed;
    }

    public void forget(CatalogKey key) {
        CatalogFollower feed = feeds.remove(key);
        if (feed != null) {
            feed.close();
            announce(key);
        }
    }

    /**
     * A client of the catalog's server.
     *
     * @throws CatalogException if it is not connected
     */
    public CatalogClient client(CatalogKey key, Duration timeAllowed) {
        CatalogFollower feed = feeds.get(key);
        if (feed == null) {
            throw new CatalogException("the catalog " + key + " is not connected");
        }
        return feed.client(timeAllowed);
    }

    @PreDestroy
    void close() {
        feeds.values().forEach(CatalogFollower::close);
    }

    private void announce(CatalogKey key) {
        listeners.forEach(listener -> listener.accept(key));
    }
}
