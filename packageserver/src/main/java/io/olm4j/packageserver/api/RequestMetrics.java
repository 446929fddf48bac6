package io.olm4j.packageserver.api;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.Timer;
import io.olm4j.auth.AccessRequest;
import io.olm4j.packageserver.discovery.ApiNames;
import io.vertx.core.Promise;
import java.time.Duration;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;

/** Counts and times requests under an API server's metric names. No caller can add a label value. */
final class RequestMetrics {
    private static final Set<String> VERBS = Set.of("get", "list", "watch");
    private static final Duration[] BUCKETS = LongStream.of(5, 25, 100, 400, 1_000, 5_000, 30_000)
            .mapToObj(Duration::ofMillis)
            .toArray(Duration[]::new);

    private final MeterRegistry registry;
    private final AtomicInteger watches = new AtomicInteger();

    RequestMetrics(MeterRegistry registry) {
        this.registry = registry;
        registry.gauge(
                "apiserver.longrunning.requests", Tags.of("verb", "WATCH", "resource", ApiNames.RESOURCE), watches);
    }

    /** Returns the action that ends the observation, for a WebSocket, whose reply never ends. */
    Runnable observe(ApiRequest call) {
        Tags tags = tags(call.access());
        boolean watch = call.access() instanceof AccessRequest.Resource asked
                && asked.verb().equals("watch");
        Timer.Sample sample = Timer.start(registry);
        watches.addAndGet(watch ? 1 : 0);
        Promise<Void> over = Promise.promise();
        call.context().addEndHandler(_ -> over.tryComplete());
        over.future().onSuccess(_ -> {
            String code = Integer.toString(call.context().response().getStatusCode());
            registry.counter("apiserver.request", tags.and("code", code)).increment();
            if (watch) {
                watches.decrementAndGet();
            } else {
                sample.stop(Timer.builder("apiserver.request.duration")
                        .tags(tags)
                        .serviceLevelObjectives(BUCKETS)
                        .register(registry));
            }
        });
        return over::tryComplete;
    }

    private static Tags tags(AccessRequest access) {
        return switch (access) {
            case AccessRequest.Path path -> tags(path.verb(), false, false);
            case AccessRequest.Resource asked ->
                tags(
                        asked.verb(),
                        asked.resource().equals(ApiNames.RESOURCE),
                        asked.subresource().equals(ApiNames.ICON));
        };
    }

    private static Tags tags(String verb, boolean packages, boolean icon) {
        return Tags.of(
                "verb", VERBS.contains(verb) ? verb.toUpperCase(Locale.ROOT) : "other",
                "group", packages ? ApiNames.GROUP : "",
                "resource", packages ? ApiNames.RESOURCE : "",
                "subresource", packages && icon ? ApiNames.ICON : "");
    }
}
