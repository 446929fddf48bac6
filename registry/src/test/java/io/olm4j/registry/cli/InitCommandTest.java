package io.olm4j.registry.cli;

import static io.olm4j.registry.cli.Run.registry;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InitCommandTest {
    @TempDir
    Path folder;

    @Test
    void describesAPackage() throws IOException {
        Path icon = Files.writeString(folder.resolve("icon"), "<svg ");
        Path readme = Files.writeString(folder.resolve("README"), "\ufeffThé\nau lait\n");

        assertThat(registry("init", "tea", "-c", "1.10", "-i", icon, "-d", readme, "-o", "yaml")
                        .output())
                .isEqualTo("""
                ---
                defaultChannel: "1.10"
                description: |
                  Thé
                  au lait
                icon:
                  base64data: PHN2ZyA=
                  mediatype: image/svg+xml
                name: tea
                schema: olm.package
                """);
    }

    @Test
    void namesWhatItCannotUse() throws IOException {
        Path latin = Files.writeString(folder.resolve("latin"), "Thé", ISO_8859_1);

        assertThat(registry("init", "Tea").error()).contains("\"Tea\" is no package name");
        assertThat(registry("init", "tea", "-i", latin).error()).contains("latin: not an SVG");
        assertThat(registry("init", "tea", "-d", latin).error()).contains("latin: the text is not UTF-8");
    }
}
