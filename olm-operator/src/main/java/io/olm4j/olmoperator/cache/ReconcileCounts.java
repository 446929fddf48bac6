package io.olm4j.olmoperator.cache;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.olm4j.api.Key;
import io.olm4j.controller.Cache;
import jakarta.inject.Singleton;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/** The original OLM's {@code controller_reconcile_*} series, which dashboards use. Each ends with its object. */
@Singleton
public final class ReconcileCounts {
    /** What is counted, in the words of the series' names. */
    public enum Work {
        OPERATOR,
        ADOPTION_CSV,
        ADOPTION_SUBSCRIPTION,
        OPERATOR_CONDITION,
        OPERATOR_CONDITION_GENERATOR
    }

    private record Series(Work work, Key key) {}

    private record Count(AtomicLong value, Gauge gauge) {}

    private final MeterRegistry registry;
    private final Map<Series, Count> counts = new ConcurrentHashMap<>();

    ReconcileCounts(MeterRegistry registry) {
        this.registry = registry;
    }

    public void count(Work work, Key key) {
        counts.computeIfAbsent(new Series(work, key), this::begin).value().incrementAndGet();
    }

    public void endWith(Cache<?> objects, Work... works) {
        objects.onChange((key, _, after) -> Stream.of(works)
                .filter(_ -> after == null)
                .flatMap(work -> Stream.ofNullable(counts.remove(new Series(work, key))))
                .forEach(count -> registry.remove(count.gauge())));
    }

    /** A gauge, because a counter's name would have to end in {@code _total}. */
    private Count begin(Series series) {
        AtomicLong value = new AtomicLong();
        return new Count(
                value,
                Gauge.builder("controller_reconcile_" + series.work().name().toLowerCase(Locale.ROOT), value::get)
                        .tags(
                                "namespace",
                                series.key().namespace(),
                                "name",
                                series.key().name())
                        .register(registry));
    }
}
