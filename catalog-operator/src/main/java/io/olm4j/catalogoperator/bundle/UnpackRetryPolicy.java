package io.olm4j.catalogoperator.bundle;

import io.olm4j.naming.Durations;
import io.olm4j.retry.Backoff;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/**
 * How long an unpacking pod may take, and how soon a failed attempt is repeated.
 *
 * @param timeout zero means no limit
 */
record UnpackRetryPolicy(Duration timeout, Duration shortestPause) {
    private static final String TIMEOUT = "operatorframework.io/bundle-unpack-timeout";
    private static final String RETRY_INTERVAL = "operatorframework.io/bundle-unpack-min-retry-interval";
    private static final Backoff PAUSES = new Backoff(Duration.ofSeconds(1), Duration.ofMinutes(2));
    private static final Duration FOREVER = Duration.ofDays(365);

    /**
     * Reads an OperatorGroup's annotations.
     *
     * @throws IllegalArgumentException naming the annotation that is no duration
     */
    static UnpackRetryPolicy of(Map<String, String> annotations, Duration defaultTimeout) {
        return new UnpackRetryPolicy(
                read(annotations, TIMEOUT, defaultTimeout), read(annotations, RETRY_INTERVAL, Duration.ZERO));
    }

    Duration limit() {
        return timeout.isZero() ? FOREVER : timeout;
    }

    Duration pauseAfter(int failures) {
        return Collections.max(List.of(shortestPause, PAUSES.after(failures)));
    }

    private static Duration read(Map<String, String> annotations, String key, Duration unset) {
        try {
            Duration value = annotations.containsKey(key) ? Durations.parse(annotations.get(key)) : unset;
            return value.isNegative() ? unset : value;
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    "the OperatorGroup's annotation " + key + " is wrong: " + e.getMessage(), e);
        }
    }
}
