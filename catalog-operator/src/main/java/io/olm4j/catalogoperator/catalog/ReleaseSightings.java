package io.olm4j.catalogoperator.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.catalog.CatalogContent;
import io.olm4j.catalog.CatalogKey;
import io.olm4j.catalogoperator.catalog.model.FirstSeen;
import io.olm4j.catalogoperator.config.Settings;
import io.olm4j.controller.ApiException;
import io.olm4j.controller.Cache;
import io.olm4j.controller.ControllerRuntime;
import io.olm4j.controller.ResourceClient;
import io.olm4j.json.JsonTrees;
import io.olm4j.naming.Hashes;
import io.olm4j.naming.Labels;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jboss.logging.Logger;

/**
 * Remembers when this cluster first saw each release of each catalog. It does so with or without a policy, so that a new
 * {@code minimumAge} does not take all releases to be new. The records are ConfigMaps in the global catalog namespace.
 */
@Singleton
public final class ReleaseSightings {
    private static final Logger LOG = Logger.getLogger(ReleaseSightings.class);
    private static final String CATALOG = "olm4j.io/catalog";

    private final ResourceClient api;
    private final String home;
    private final Clock clock;
    private final Map<CatalogKey, Known> known = new HashMap<>();

    private record Known(CatalogContent content, FirstSeen firstSeen) {}

    ReleaseSightings(ControllerRuntime cluster, Settings settings, Clock clock) {
        this.api = cluster.api();
        this.home = settings.globalNamespace();
        this.clock = clock;
    }

    /** Records what is new in the content. If the record cannot be kept, releases only seem younger after a restart. */
    @SuppressWarnings("ReferenceEquality") // Unchanged content stays the same instance, and is large.
    public synchronized FirstSeen of(CatalogKey catalog, CatalogContent content) {
        Known last = known.get(catalog);
        if (last != null && last.content() == content) {
            return last.firstSeen();
        }
        Optional<ObjectNode> record = api.get(Kind.CONFIG_MAP, keyOf(catalog));
        FirstSeen stored = new FirstSeen(
                record.map(map -> JsonTrees.textMap(map.path("data"))).orElse(Map.of()));
        FirstSeen next = (last == null ? stored : last.firstSeen()).after(content, clock.instant());
        if (!next.equals(stored)) {
            save(catalog, next, record.isPresent());
        }
        known.put(catalog, new Known(content, next));
        return next;
    }

    public synchronized void forget(CatalogKey catalog) {
        known.remove(catalog);
        api.delete(Kind.CONFIG_MAP, keyOf(catalog));
    }

    /** The catalogs that have a record, some of which may have been deleted while no controller ran. */
    public static Cache<Key> watchRecords(ControllerRuntime cluster, Settings settings) {
        return cluster.watch(Kind.CONFIG_MAP)
                .inNamespace(settings.globalNamespace())
                .withLabel(Labels.FIRST_SEEN)
                .metadataOnly()
                .as(map -> {
                    List<String> parts =
                            List.of(JsonTrees.annotation(map, CATALOG).split("/", 2));
                    return new Key(parts.getFirst(), parts.getLast());
                });
    }

    private void save(CatalogKey catalog, FirstSeen firstSeen, boolean exists) {
        ObjectNode map =
                Kind.CONFIG_MAP.blank(keyOf(catalog)).set("data", JsonTrees.object(firstSeen.releasesBySecond()));
        JsonTrees.labels(map).put(Labels.FIRST_SEEN, "true");
        JsonTrees.annotations(map).put(CATALOG, catalog.toString());
        try {
            var _ = exists
                    ? api.metadataOnly().update(Kind.CONFIG_MAP, map)
                    : api.metadataOnly().create(Kind.CONFIG_MAP, map);
        } catch (ApiException e) {
            if (e.isPassing()) {
                throw e;
            }
            LOG.warnf("The ages of the releases of catalog %s will not survive a restart: %s", catalog, e.getMessage());
        }
    }

    private Key keyOf(CatalogKey catalog) {
        return new Key(
                home,
                "olm4j-first-seen-"
                        + Hashes.sha256(catalog.toString().getBytes(UTF_8)).substring(0, 20));
    }
}
