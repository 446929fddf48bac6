package io.olm4j.registry.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A catalog of the package {@code tea}, as somebody keeps it by hand. */
final class SampleCatalog {
    static final String TEXT = """
            # Owned by the kitchen
            ---
            schema: olm.package
            name: tea
            defaultChannel: stable # not fast
            ---
            schema: olm.channel
            package: tea
            name: stable
            x-owner: kitchen
            entries:
              # The first release
              - name: tea.v1.0.0
              - name: tea.v1.1.0
                replaces: tea.v1.0.0
                skips: [tea.v0.9.0]
                skipRange: '>=0.5.0 <0.9.0'
            """ + bundle("1.0.0") + bundle("1.1.0") + """
            - type: olm.maxOpenShiftVersion
              value: "4.10"
            """;

    private SampleCatalog() {}

    static Path in(Path folder) throws IOException {
        return Files.writeString(folder.resolve("catalog.yaml"), TEXT);
    }

    /** More properties can be appended. */
    static String bundle(String version) {
        return """
                ---
                schema: olm.bundle
                package: tea
                name: tea.v%1$s
                image: example.test/tea:%1$s
                properties:
                - {type: olm.package, value: {packageName: tea, version: %1$s}}
                """.formatted(version);
    }
}
