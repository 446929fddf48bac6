package io.olm4j.packageserver.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AgeColumnTest {

    @ParameterizedTest
    @CsvSource({
        "-PT5S,0s",
        "PT119S,119s",
        "PT2M,2m",
        "PT9M59S,9m59s",
        "PT179M30S,179m",
        "PT3H1M,3h1m",
        "PT47H9M,47h",
        "P2DT3H,2d3h",
        "P729DT3H,729d",
        "P740D,2y10d",
        "P3000D,8y"
    })
    void losesPrecisionAsItGrows(Duration age, String shown) {
        assertThat(AgeColumn.of(age)).isEqualTo(shown);
    }
}
