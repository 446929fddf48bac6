package io.olm4j.olmoperator.csv.objects;

import static io.olm4j.testing.MadeUpBundle.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.csv.PodConfig;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PodConfigTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            containers: [{env: [{name: A, value: a}, {name: B}]}] | env: [{name: C}, {name: A}] | containers: [{env: [{name: A}, {name: B}, {name: C}]}]
            initContainers: [{name: i}]                    | env: [{name: A}]                   | initContainers: [{name: i}]
            containers: [{envFrom: [{prefix: a}]}]         | envFrom: [{prefix: a}, {prefix: b}] | containers: [{envFrom: [{prefix: a}, {prefix: b}]}]
            containers: [{resources: {limits: {cpu: 1}}}]  | resources: {}                      | containers: [{resources: {}}]
            containers: [{volumeMounts: [{name: v, mountPath: a}]}] | volumeMounts: [{name: v, mountPath: b}] | containers: [{volumeMounts: [{name: v, mountPath: b}]}]
            volumes: [{name: v, emptyDir: {}}]             | volumes: [{name: v, future: {}}]   | volumes: [{name: v, future: {}}]
            tolerations: [{key: a}]                        | tolerations: [{key: b}, {key: a}]  | tolerations: [{key: a}, {key: b}]
            nodeSelector: {a: b}                           | nodeSelector: {c: d}               | nodeSelector: {c: d}
            nodeSelector: {a: b}                           | selector: {c: d}                   | nodeSelector: {a: b}
            affinity: {nodeAffinity: {a: 1}}               | affinity: {podAffinity: {b: 2}}    | affinity: {nodeAffinity: {a: 1}, podAffinity: {b: 2}}
            affinity: {nodeAffinity: {a: 1}, podAntiAffinity: {b: 2}} | affinity: {podAntiAffinity: {}} | affinity: {nodeAffinity: {a: 1}}
            affinity: {nodeAffinity: {a: 1}}               | affinity: {}                       | {}
            """)
    void applies(String pod, String config, String expected) {
        ObjectNode actual = yaml(pod);

        PodConfig.apply(yaml(config), actual);

        assertThat(actual).isEqualTo(yaml(expected));
    }
}
