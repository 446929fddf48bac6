package io.olm4j.olmoperator.csv;

import io.olm4j.api.Key;
import io.olm4j.controller.Cache;
import io.olm4j.olmoperator.cache.Caches;
import io.olm4j.olmoperator.cache.model.ComponentObject;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The moment for which a deleted Deployment or APIService stays away. A client that deletes one and polls until it is
 * gone would otherwise wait for ever.
 */
@Singleton
final class RecreationDelay {
    static final Duration PERIOD = Duration.ofSeconds(1);

    private final Map<Key, Instant> endByCsv = new ConcurrentHashMap<>();
    private final Clock clock;

    RecreationDelay(Caches caches, Clock clock) {
        this.clock = clock;
        for (Cache<ComponentObject> cache : List.of(caches.deployments(), caches.apiServices())) {
            cache.onChange((_, before, after) -> {
                if (before != null && after == null) {
                    before.meta().labelledCsv().ifPresent(this::begin);
                }
            });
        }
    }

    /** How much longer the ClusterServiceVersion must be left as it is, if at all. */
    Optional<Duration> remaining(Key csv) {
        Instant now = clock.instant();
        endByCsv.values().removeIf(end -> !end.isAfter(now));
        return Optional.ofNullable(endByCsv.get(csv)).map(end -> Duration.between(now, end));
    }

    private void begin(Key csv) {
        endByCsv.put(csv, clock.instant().plus(PERIOD));
    }
}
