package io.olm4j.retry;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BackoffTest {

    @ParameterizedTest
    @CsvSource({"1, 100", "2, 200", "9, 25600", "10, 30000", "64, 30000", "2147483647, 30000"})
    void pausesDoubleUpToTheLongest(int failures, long millis) {
        assertThat(new Backoff(Duration.ofMillis(100), Duration.ofSeconds(30)).after(failures))
                .hasMillis(millis);
    }
}
