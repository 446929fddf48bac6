package io.olm4j.csv;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.document.Documents;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DeploymentPatchesTest {
    private static final String SPEC = """
            replicas: 1
            template:
              spec:
                nodeSelector: {disk: ssd, zone: a}
                tolerations: [{key: a}]
                volumes: [{name: cache, emptyDir: {}}]
                initContainers: [{name: setup}]
                containers:
                  - {name: proxy, args: [--port]}
                  - name: manager
                    args: [--old]
                    env: [{name: A, value: a}, {name: B, value: b}]
                    resources: {limits: {cpu: "1", memory: 1Gi}}
            """;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            containers: [{name: manager, args: [--new]}]                          | /containers/1/args      | [--new]
            containers: [{name: manager, args: [--new]}]                          | /containers/0/args      | [--port]
            containers: [{name: manager, resources: {limits: {memory: 2Gi}}}]     | /containers/1/resources | {limits: {cpu: "1", memory: 2Gi}}
            containers: [{name: manager, resources: {limits: {cpu: null}}}]       | /containers/1/resources | {limits: {memory: 1Gi}}
            containers: [{name: manager, env: [{name: B, value: x}, {name: C}]}]  | /containers/1/env       | [{name: A, value: a}, {name: B, value: x}, {name: C}]
            containers: [{name: manager, env: [{name: A, $patch: delete}]}]       | /containers/1/env       | [{name: B, value: b}]
            containers: [{name: manager, env: [{$patch: replace}, {name: C}]}]    | /containers/1/env       | [{name: C}]
            initContainers: [{name: manager, resources: {}}]                      | /initContainers         | [{name: setup}]
            nodeSelector: {$patch: replace, gpu: none}                            | /nodeSelector           | {gpu: none}
            tolerations: [{key: b}]                                               | /tolerations            | [{key: b}]
            volumes: [{name: cache, emptyDir: null, secret: {}}]                  | /volumes                | [{name: cache, secret: {}}]
            """)
    void mergesAsKubernetesDoes(String pod, String pointer, String expected) {
        ObjectNode spec = patched(ofPod(pod));

        assertThat(spec.at("/template/spec" + pointer)).isEqualTo(yaml(expected));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "- deployment: app\n  patch:\n    spec:\n      replicas: 3\n",
                "  - deployment: app\r\n    patch: {spec: {replicas: 3}}  # more\r\n",
                "\uFEFF---\n- deployment: app\n  patch: |\n    apiVersion: apps/v1\n    kind: Deployment\n    metadata: {name: app}\n    spec: {replicas: 3}",
                "[{\"deployment\": \"other\", \"patch\": {\"spec\": {\"replicas\": 9}}}, {\"deployment\": \"app\", \"patch\": \"{\\\"spec\\\": {\\\"replicas\\\": 3}}\"}]"
            })
    void readsEveryWayOfWritingIt(String annotation) {
        assertThat(patched(annotation)).isEqualTo(((ObjectNode) yaml(SPEC)).put("replicas", 3));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "serviceAccountName: admin",
                "hostPID: true",
                "securityContext: null",
                "priorityClassName: system-node-critical",
                "containers: [{name: manager, image: other}]",
                "containers: [{name: manager, command: [sh]}]",
                "containers: [{name: manager, securityContext: {privileged: true}}]",
                "containers: [{name: manager, livenessProbe: {exec: {command: [sh]}}}]",
                "containers: [{name: proxy, $patch: delete}]",
                "containers: [{$patch: replace}]",
                "containers: null",
                "containers: [{args: [a]}]",
                "containers: [{name: manager, env: a}]",
                "initContainers: [{name: setup, args: [a]}]",
                "$patch: replace",
                "'containers[].args': [a]",
                "volumes: [{name: cache, $retainKeys: [name]}]"
            })
    void refusesWhatConfigCouldNotDoAndWhatIsMisshapen(String pod) {
        assertThatThrownBy(() -> DeploymentPatches.parse(ofPod(pod))).isInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void namesWhatMatchesNothingAndAddsNoContainer() {
        String annotation = ofPod("containers: [{name: manger, args: [a]}]");
        List<String> containers = DeploymentPatches.containersOf(yaml(SPEC));

        assertThat(patched(annotation)).isEqualTo(yaml(SPEC));
        assertThat(DeploymentPatches.parse(annotation).unmatched(Map.of("app", containers)))
                .containsExactly(
                        "Deployment app has no container manger, only [container proxy, container manager, init container setup].");
        assertThat(DeploymentPatches.parse(annotation).unmatched(Map.of("web", containers)))
                .containsExactly("There is no Deployment app, only [web].");
    }

    private static String ofPod(String fields) {
        return "[{deployment: app, patch: {spec: {template: {spec: {" + fields + "}}}}}]";
    }

    private static ObjectNode patched(String annotation) {
        ObjectNode spec = (ObjectNode) yaml(SPEC);
        DeploymentPatches.parse(annotation).applyTo("app", spec);
        return spec;
    }

    private static JsonNode yaml(String text) {
        return Documents.readOne("---\n" + text, "the test");
    }
}
