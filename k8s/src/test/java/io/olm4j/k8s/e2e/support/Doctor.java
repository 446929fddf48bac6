package io.olm4j.k8s.e2e.support;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.olm4j.testing.Command;
import java.nio.file.Path;
import java.util.List;

/** The report of one run of {@code olm-operator doctor}. */
public record Doctor(JsonNode report) {

    public static Doctor fromLaptop() {
        return of(Command.run(Path.of(System.getenv("DIST"), "bin/olm-operator"), "doctor", "-o", "json"));
    }

    public static Doctor inPod(String namespace) {
        return of(Cluster.kubectl(
                "-n",
                namespace,
                "exec",
                "deployment/olm-operator",
                "-c",
                "olm-operator",
                "--",
                "olm-operator",
                "doctor",
                "-o",
                "json"));
    }

    private static Doctor of(Command run) {
        assertThat(run.output()).startsWith("{");
        String json = run.output().substring(0, run.output().lastIndexOf('}') + 1);
        JsonNode report = Cluster.CLIENT.getKubernetesSerialization().unmarshal(json, JsonNode.class);
        assertThat(run.exitCode())
                .as(run.output())
                .isEqualTo(report.path("findings").isEmpty() ? 0 : 1);
        return new Doctor(report);
    }

    /** The findings about the objects of a namespace, as JSON text. An empty namespace means cluster-scoped ones. */
    public List<String> findingsIn(String namespace) {
        return about(namespace, "findings");
    }

    public List<String> notesIn(String namespace) {
        return about(namespace, "notes");
    }

    private List<String> about(String namespace, String list) {
        return report.path(list)
                .valueStream()
                .filter(item -> item.at("/object/namespace").asText().equals(namespace))
                .map(JsonNode::toString)
                .toList();
    }
}
