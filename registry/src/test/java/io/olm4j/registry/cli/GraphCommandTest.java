package io.olm4j.registry.cli;

import static io.olm4j.registry.cli.Run.registry;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GraphCommandTest {

    @Test
    void drawsEveryKindOfEdgeEvenInAnInvalidChannel(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("catalog.yaml"), """
                {schema: olm.package, name: tea, defaultChannel: stable}
                ---
                {schema: olm.bundle, package: tea, name: v1, properties: [{type: olm.package, value: {version: 1.0.0}}]}
                ---
                schema: olm.channel
                package: tea
                name: stable
                entries:
                - {name: v1}
                - {name: v2, replaces: v1, skips: ["\\"]\\n<b>"]}
                - {name: v3, skipRange: <2.0.0}
                """);

        assertThat(registry("graph", folder, "--package", "tea").output()).isEqualTo("""
                flowchart LR
                  classDef head stroke-width:4px
                  classDef absent stroke-dasharray:4
                  subgraph n0["stable (default)"]
                    n1["v1"]
                    n2["v2"]:::head
                    n3["v3"]:::head
                    n4["#34;#93;#10;#60;b#62;"]:::absent
                    n1 -->|replaces| n2
                    n4 -.->|skips| n2
                    n1 -.->|skipRange| n3
                  end
                """);
        assertThat(registry("graph", folder, "--package", "coffee").error()).contains("\"coffee\"");
    }
}
