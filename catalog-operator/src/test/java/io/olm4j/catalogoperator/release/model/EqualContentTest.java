package io.olm4j.catalogoperator.release.model;

import static io.olm4j.testing.MadeUpBundle.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EqualContentTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ports: [{port: 80, targetPort: 80}] | ports: [{port: 80}]                 | true
            ports: [{port: 80, targetPort: 80}] | ports: [{port: 80, targetPort: 0}]  | true
            ports: [{port: 80, targetPort: 80}] | ports: [{port: 80, targetPort: 81}] | false
            ports: [{port: 80}]                 | ports: [{port: 80, name: ""}]       | true
            ports: [{port: 80, protocol: TCP}]  | ports: [{port: 80, protocol: null}] | true
            ports: [{port: 80}, {port: 81}]     | ports: [{port: 80}]                 | false
            roleRef: {apiGroup: rbac, name: a}  | roleRef: {apiGroup: "", name: a}    | true
            roleRef: {apiGroup: rbac, name: a}  | roleRef: {apiGroup: "", name: b}    | false
            value: 7                            | value: 0                            | false
            value: 7                            | globalDefault: false                | true
            globalDefault: true                 | globalDefault: false                | false
            subjects: [{name: a}, {name: b}]    | subjects: [{name: b}, {name: a}]    | true
            subjects: [{name: a}, {name: b}]    | subjects: [{name: a}]               | false
            """)
    void onlyDefaultsAndEmptyValuesMayDiffer(String live, String desired, boolean equal) {
        assertThat(EqualContent.matches(yaml(live), yaml(desired))).isEqualTo(equal);
    }
}
