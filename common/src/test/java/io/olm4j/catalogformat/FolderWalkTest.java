package io.olm4j.catalogformat;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FolderWalkTest {
    @TempDir
    Path root;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            .   | *.md              | a.yaml p/b.yaml p/q/c.json
            .   | /a.md             | a.yaml p/a.md p/b.yaml p/q/c.json
            .   | q/                | a.md a.yaml p/a.md p/b.yaml
            .   | **/*;!*.yaml      | a.yaml p/b.yaml
            .   | p;!p/q/c.json     | a.md a.yaml p/q/c.json
            .   | p/**/*.json;[a].* | p/b.yaml
            p   | # c;;?.md         | a.md a.yaml p/b.yaml p/q/c.json
            """)
    void followsIgnoreFiles(String folder, String patterns, String expected) throws IOException {
        for (String file : List.of("a.md", "a.yaml", "p/a.md", "p/b.yaml", "p/q/c.json")) {
            write(file, "");
        }
        write(folder + "/.indexignore", "\ufeff" + patterns.replace(";", "\r\n"));
        assertThat(found()).containsExactly(expected.split(" "));
    }

    @Test
    void readsAMountedConfigMapOnce() throws IOException {
        write("..2026_01_01/catalog.yaml", "");
        Files.createSymbolicLink(root.resolve("..data"), Path.of("..2026_01_01"));
        Files.createSymbolicLink(root.resolve("catalog.yaml"), Path.of("..data/catalog.yaml"));
        assertThat(found()).containsExactly("catalog.yaml");
    }

    @Test
    void namesALoopOfLinks() throws IOException {
        Files.createSymbolicLink(root.resolve("loop"), root);
        assertThatIOException().isThrownBy(this::found).withMessageEndingWith("loop: symbolic links form a loop");
    }

    private void write(String name, String content) throws IOException {
        Files.createDirectories(root.resolve(name).getParent());
        Files.writeString(root.resolve(name), content);
    }

    private List<String> found() throws IOException {
        return FolderWalk.filesUnder(root).stream()
                .map(file -> root.relativize(file).toString())
                .toList();
    }
}
