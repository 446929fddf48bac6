package io.olm4j.version;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class VersionRangeTest {

    @ParameterizedTest(name = "{0}")
    @CsvSource(textBlock = """
            # range,               inside,     outside
            1.2.3,                 1.2.3+b,    1.2.4
            ==1.2.3,               1.2.3,      1.2.3-rc1
            !1.2.3,                1.2.4,      1.2.3
            >=1.0.0 <1.1.0,        1.1.0-rc1,  1.1.0
            >= 1.0.0  <= 2.0.0,    2.0.0,      2.0.1
            <1.0.0 || >2.0.0 <3.0.0, 0.1.0,    3.0.0
            >1.0.0 - <2.0.0,       1.5.0,      2.0.0
            1.2.x,                 1.2.9,      1.3.0
            1.x,                   1.9.0,      2.0.0
            1.x.x,                 1.0.9,      1.1.0
            >1.2.x,                1.3.0,      1.2.9
            >=1.2.x,               1.2.0,      1.1.9
            >=1.2.x-0,             1.2.0-rc1,  1.1.9
            <1.2.x-0,              1.1.9,      1.2.0-rc1
            <1.2.x,                1.1.9,      1.2.0
            <=1.2.x,               1.2.9,      1.3.0
            !=1.2.x || 5.0.0,      5.0.0,      4.0.0
            <1.0.0-fix,            1.0.0-a,    1.0.0-g
            """)
    void contains(String range, String inside, String outside) {
        assertThat(VersionRange.parse(range).contains(Version.parse(inside))).isTrue();
        assertThat(VersionRange.parse(range).contains(Version.parse(outside))).isFalse();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "*",
                "^1.0.0",
                "~1.0.0",
                "1.0",
                ">=v1.0.0",
                ">=1.0.0, <2.0.0",
                "|| 1.0.0",
                "1.0.0 ||",
                "1.0.0||2.0.0",
                "=>1.0.0"
            })
    void refusesOtherDialects(String range) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> VersionRange.parse(range))
                .withMessageStartingWith('"' + range + "\" is not a version range");
    }
}
