package io.olm4j.olmoperator.cache;

import static org.assertj.core.api.Assertions.assertThat;

import io.olm4j.api.Key;
import io.olm4j.controller.Cache;
import io.olm4j.olmoperator.cache.BurstThrottle.Chore;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class BurstThrottleTest {
    private static final Key KEY = new Key("team", "widgets");
    private static final Duration SECOND = Duration.ofSeconds(1);

    private final NavigableMap<Instant, Runnable> timers = new TreeMap<>();
    private final List<String> resumed = new ArrayList<>();
    private Instant now = Instant.EPOCH;
    private final BurstThrottle rush = new BurstThrottle(() -> now, (delay, task) -> timers.put(now.plus(delay), task));

    private final Cache.Listener<Install> counter = rush.counter(Install::uid, Install::stage);

    private record Install(String uid, String stage, String label) {}

    @BeforeEach
    void listen() {
        for (Chore chore : Chore.values()) {
            rush.onEnd(chore, key -> resumed.add(chore + " " + key));
        }
    }

    @Test
    void aFewOperatorsAreNoRushHoweverOftenTheyChange() {
        IntStream.range(0, 20).forEach(_ -> change(BurstThrottle.CROWD - 1));

        assertThat(rush.delay(Chore.API_ROLES, KEY)).isEmpty();
    }

    @Test
    void manyOperatorsAreNoRushOneAfterAnother() {
        for (int operator = 0; operator < 3 * BurstThrottle.CROWD; operator++) {
            pass(SECOND);
            advance(operator);

            assertThat(rush.delay(Chore.API_ROLES, KEY)).isEmpty();
        }
    }

    @Test
    void labellingAndRemovingOperatorsIsNoRush() {
        for (int operator = 0; operator < BurstThrottle.CROWD; operator++) {
            Install labelled = new Install("uid-" + operator, "Succeeded", "label");
            counter.changed(KEY, new Install(labelled.uid(), labelled.stage(), ""), labelled);
            counter.changed(KEY, labelled, null);
        }

        assertThat(rush.delay(Chore.API_ROLES, KEY)).isEmpty();
    }

    @Test
    void choresWaitUntilItIsCalmAndResumeOnceInTheirOrder() {
        change(BurstThrottle.CROWD);
        for (Chore chore : List.of(Chore.GROUP_ROLES, Chore.API_ROLES, Chore.GROUP_ROLES)) {
            assertThat(rush.delay(chore, KEY)).contains(BurstThrottle.LONGEST_WAIT);
        }
        pass(SECOND);
        change(1);
        pass(BurstThrottle.CALM.minusMillis(1));
        assertThat(resumed).isEmpty();

        pass(Duration.ofMillis(1));
        assertThat(resumed).containsExactly("API_ROLES team/widgets", "GROUP_ROLES team/widgets");
        assertThat(rush.delay(Chore.API_ROLES, KEY)).isEmpty();
        assertThat(timers).isEmpty();
    }

    @Test
    void aRushWithoutEndHoldsNothingBackForGood() {
        for (Duration left = BurstThrottle.LONGEST_WAIT; left.isPositive(); left = left.minus(SECOND)) {
            change(BurstThrottle.CROWD);
            assertThat(rush.delay(Chore.API_ROLES, KEY)).contains(left);
            pass(SECOND);
        }

        assertThat(rush.delay(Chore.API_ROLES, KEY)).isEmpty();
        assertThat(rush.delay(Chore.API_ROLES, new Key("team", "latecomer"))).contains(BurstThrottle.LONGEST_WAIT);
    }

    @Test
    void theNextRushBeginsAfresh() {
        change(BurstThrottle.CROWD);
        assertThat(rush.delay(Chore.API_ROLES, KEY)).isPresent();
        pass(BurstThrottle.LONGEST_WAIT);
        change(BurstThrottle.CROWD);

        assertThat(rush.delay(Chore.API_ROLES, KEY)).contains(BurstThrottle.LONGEST_WAIT);
    }

    private void change(int objects) {
        IntStream.range(0, objects).forEach(this::advance);
    }

    private void advance(int object) {
        String uid = "uid-" + object;
        counter.changed(KEY, new Install(uid, "Pending", ""), new Install(uid, "Installing", ""));
    }

    private void pass(Duration duration) {
        now = now.plus(duration);
        while (!timers.isEmpty() && !timers.firstKey().isAfter(now)) {
            timers.pollFirstEntry().getValue().run();
        }
    }
}
