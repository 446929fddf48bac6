package io.olm4j.resolution.cel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CelRuleTest {

    private static final List<Map<String, Object>> PROPERTIES = List.of(
            Map.of("type", "olm.package", "value", Map.of("packageName", "db", "version", "1.10.0")),
            Map.of("type", "tier", "value", 3.0),
            Map.of("type", "zones", "value", List.of("a", "b")),
            Map.of("type", "flag", "value", true),
            Map.of("type", "text", "value", "true"));

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '"', textBlock = """
            true  ; properties.exists(p, p.type == 'olm.package' && semver_compare(p.value.version, 'v1.9') > 0)
            false ; properties.exists(p, p.type == 'olm.package' && semver_compare(p.value.version, '2.0.0') >= 0)
            true  ; properties.exists(p, p.type == 'tier' && p.value > 2.0)
            true  ; properties.exists_one(p, p.type == 'zones' && 'b' in p.value)
            true  ; properties.filter(p, p.type.startsWith('olm.')).map(p, p.value.packageName) == ['db']
            true  ; properties.exists(p, type(p.value) == map && has(p.value.version))
            true  ; size(properties) > 2 ? properties[1].type == 'tier' : false
            true  ; properties.all(p, p.type.matches('^[a-z]{3,5}([.].+)?$'))
            true  ; properties[3].value != 'false'
            true  ; properties[3].value != 'true'
            false ; properties[4].value == true
            false ; properties[4].value in [true, false]
            false ; [properties[4].value] == [true]
            false ; {'a': properties[1].value} == {'a': '3'}
            true  ; properties[1].value == 3 && properties[1].value in [3] && properties[1].value <= 3
            false ; properties[1].value < '4' || properties[1].value >= '4'
            true  ; properties[0].value != null && 'version' in properties[0].value
            true  ; matches(properties[1].type, '^ti')
            false ; properties[7].type == 'tier'
            false ; properties[0].value.absent == 1
            false ; semver_compare('one', '1.0.0') == 0
            false ; 'a'.matches('(')
            false ; 'aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa!'.matches('^(.*a){25}$')
            """)
    void evaluates(boolean expected, String rule) {
        assertThat(CelRule.compile(rule).holdsFor(PROPERTIES)).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "properties.exists(", "unknown == 1", "'text'", "Some.Type{a: 1} == 1"})
    void refusesWhatIsNoBooleanRule(String rule) {
        assertThatThrownBy(() -> CelRule.compile(rule)).isInstanceOf(CelException.class);
    }

    @Test
    void stopsRulesThatCostTooMuch() {
        String loops = "[0,1,2,3,4,5,6,7,8,9].all(x, ".repeat(9) + "true" + ")".repeat(9);
        String doubling = "size(['aaaaaaaa']" + ".map(x, x+x+x+x+x+x+x+x)".repeat(12) + "[0]) > 0";
        String repeats = "'a'.matches('((a{999}){999}){999}')";
        for (String rule : List.of(loops, doubling, repeats)) {
            CelRule compiled = CelRule.compile(rule);
            assertThatThrownBy(() -> compiled.holdsFor(PROPERTIES)).hasMessageContaining("cost limit");
        }
    }
}
