package io.olm4j.k8s.e2e.support;

import static io.olm4j.k8s.e2e.support.Cluster.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import org.awaitility.core.ThrowingRunnable;

/** For the limits that olm4j promises, which timers and CPU quotas decide more than the machine's speed. */
public final class Deadline {
    private Deadline() {}

    public static void within(Duration limit, String what, ThrowingRunnable assertion) {
        Instant start = Instant.now();
        eventually(assertion);
        Duration taken = Duration.between(start, Instant.now());
        System.out.printf("%s took %d s%n", what, taken.toSeconds());
        assertThat(taken).as(what).isLessThan(limit);
    }
}
