package io.olm4j.catalogoperator.catalogsource.status;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PollScheduleTest {
    private static final Instant LAST = Instant.parse("2026-01-02T03:04:05Z");

    private final PollSchedule polling = new PollSchedule(Duration.ofSeconds(45), LAST, null);

    @ParameterizedTest
    @CsvSource({
        "PT0S,            false, PT45S",
        "PT40S,           false, PT5S",
        "PT44.999999999S, false, PT1S",
        "PT45S,           true,  PT45S",
        "PT1H,            true,  PT45S"
    })
    void everyPassSchedulesTheNextPoll(Duration sinceLast, boolean due, Duration pause) {
        Instant now = LAST.plus(sinceLast);

        assertThat(polling.isDue(now)).isEqualTo(due);
        assertThat(polling.pause(now, due)).contains(pause);
    }

    @Test
    void aPollThatWaitsForARolloutSetsNoTimer() {
        assertThat(polling.pause(LAST.plusSeconds(50), false)).isEmpty();
    }
}
