package io.olm4j.olmoperator.csv;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.olm4j.api.Key;
import io.olm4j.api.csv.CsvPhase;
import io.olm4j.controller.Cache;
import io.olm4j.csv.Csv;
import io.olm4j.csv.CsvState;
import io.olm4j.olmoperator.cache.Caches;
import io.quarkus.runtime.Startup;
import jakarta.inject.Singleton;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;

/** Keeps the {@code csv_*} series in step with the cache. */
@Startup
@Singleton
final class CsvMetrics {
    private final MeterRegistry registry;
    private final Cache<Csv> csvs;
    private final AtomicInteger upgrades = new AtomicInteger();
    private final Map<Key, List<Meter>> series = new HashMap<>();

    CsvMetrics(MeterRegistry registry, Caches caches) {
        this.registry = registry;
        this.csvs = caches.csvs();
        Gauge.builder("csv_count", () -> csvs.keys().size())
                .description("ClusterServiceVersions, not counting copies")
                .register(registry);
        // A Micrometer counter would gain the suffix _total, which existing dashboards do not expect.
        Gauge.builder("csv_upgrade_count", upgrades::get)
                .description("Times that a ClusterServiceVersion has entered Replacing")
                .register(registry);
        csvs.onChange((key, before, after) -> {
            if (before != null && after != null && !before.isIn(CsvPhase.REPLACING) && after.isIn(CsvPhase.REPLACING)) {
                upgrades.incrementAndGet();
            }
            refresh(key);
        });
    }

    private synchronized void refresh(Key key) {
        Objects.requireNonNullElse(series.remove(key), List.<Meter>of()).forEach(registry::remove);
        csvs.get(key).filter(csv -> csv.status().phase() != null).ifPresent(csv -> series.put(key, register(csv)));
    }

    private List<Meter> register(Csv csv) {
        Tags tags = Tags.of(
                "namespace",
                csv.namespace(),
                "name",
                csv.name(),
                "version",
                Objects.requireNonNullElse(csv.spec().version(), "0.0.0"));
        int value = csv.isIn(CsvPhase.SUCCEEDED) ? 1 : 0;
        Meter succeeded = Gauge.builder("csv_succeeded", () -> value)
                .description("1 if the phase is Succeeded")
                .tags(tags)
                .register(registry);
        if (value == 1) {
            return List.of(succeeded);
        }
        CsvState state = CsvState.of(csv.status());
        return List.of(
                succeeded,
                Gauge.builder("csv_abnormal", () -> 1)
                        .description("The phase and reason, unless the phase is Succeeded")
                        .tags(tags.and("phase", state.phase().toString(), "reason", state.reason()))
                        .register(registry));
    }
}
