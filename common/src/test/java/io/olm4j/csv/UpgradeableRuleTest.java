package io.olm4j.csv;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.olm4j.api.operatorcondition.OperatorCondition;
import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UpgradeableRuleTest {
    @ParameterizedTest
    @CsvSource(textBlock = """
            # override, spec, status, its generation (of 2), blocked
            '',      '',      '',      2, false
            '',      True,    True,    2, false
            '',      Unknown, Unknown, 2, false
            '',      False,   False,   2, true
            '',      False,   '',      2, true
            '',      True,    True,    1, true
            True,    False,   False,   1, false
            Unknown, True,    True,    2, true
            False,   '',      '',      2, true
            """)
    void anUpgradeIsBlocked(String override, String spec, String status, int generation, boolean blocked)
            throws IOException {
        JsonNode tree = new YAMLMapper().readTree("""
                metadata: {name: old, generation: 2}
                spec: {overrides: %s, conditions: %s}
                status: {conditions: %s}
                """.formatted(
                        upgradeable(override, 0), upgradeable(spec, 0), upgradeable(status, generation)));
        OperatorCondition condition = new KubernetesSerialization().convertValue(tree, OperatorCondition.class);
        assertThat(UpgradeableRule.blockage(condition).isPresent()).isEqualTo(blocked);
    }

    private static String upgradeable(String status, int generation) {
        return status.isEmpty()
                ? "[]"
                : "[{type: Upgradeable, status: '%s', reason: R, message: m, observedGeneration: %d}]"
                        .formatted(status, generation);
    }
}
