package io.olm4j.catalogoperator.catalogsource.status;

import static java.util.Objects.requireNonNullElse;

import io.olm4j.api.catalogsource.CatalogSource;
import io.olm4j.api.catalogsource.CatalogSourceSpec;
import io.olm4j.catalogoperator.catalogsource.pod.CatalogSourceSpecs;
import io.olm4j.naming.Durations;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How often a catalog's image is looked at again, and what is wrong with the interval in the spec, if anything. */
public record PollSchedule(
        Duration interval, Instant last, @Nullable CatalogSourceProblem problem) {
    private static final Duration FALLBACK = Duration.ofMinutes(15);
    private static final Duration SHORTEST_PAUSE = Duration.ofSeconds(1);

    /** Empty if the catalog is not polled. */
    public static Optional<PollSchedule> of(CatalogSource source) {
        Optional<String> text = Optional.ofNullable(source.spec().updateStrategy())
                .map(CatalogSourceSpec.UpdateStrategy::registryPoll)
                .map(CatalogSourceSpec.RegistryPoll::interval);
        if (text.isEmpty() || CatalogSourceSpecs.image(source).isEmpty()) {
            return Optional.empty();
        }
        Instant last = requireNonNullElse(
                source.status().latestImageRegistryPoll(),
                Instant.parse(source.getMetadata().getCreationTimestamp()));
        try {
            Duration interval = Durations.parse(text.get());
            return interval.isPositive() ? Optional.of(new PollSchedule(interval, last, null)) : Optional.empty();
        } catch (IllegalArgumentException e) {
            String message = "error parsing spec.updateStrategy.registryPoll.interval: " + e.getMessage()
                    + "; using 15m instead";
            return Optional.of(
                    new PollSchedule(FALLBACK, last, new CatalogSourceProblem("InvalidIntervalError", message)));
        }
    }

    public boolean isDue(Instant now) {
        return !dueIn(now).isPositive();
    }

    /** The time until the next poll. Empty if one is due but waits for a rollout, whose end brings another pass. */
    public Optional<Duration> pause(Instant now, boolean polled) {
        return Optional.of(polled ? interval : dueIn(now))
                .filter(Duration::isPositive)
                .map(pause -> Collections.max(List.of(pause, SHORTEST_PAUSE)));
    }

    private Duration dueIn(Instant now) {
        return Duration.between(now, last.plus(interval));
    }
}
