package io.olm4j.registry.cli;

import static io.olm4j.registry.cli.Run.registry;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands that pipelines call around {@code render}. */
class OpmCommandsTest {
    @TempDir
    Path folder;

    private Path catalog;

    @BeforeEach
    void writeCatalog() throws IOException {
        catalog = Files.createDirectory(folder.resolve("catalog"));
        SampleCatalog.in(catalog);
    }

    @Test
    void takesFlagsBeforeTheirCommand() throws IOException {
        assertThat(registry("-o", "yaml", "--use-http", "render", catalog).output())
                .startsWith("---")
                .isEqualTo(registry("render", catalog, "-oyaml").output());
        assertThat(registry("validate", catalog, "--skip-tls-verify").exitCode())
                .isZero();
    }

    @Test
    void anAbsentCommandNamesItsAlternative() throws IOException {
        Run run = registry("index", "rm", "--operators=tea");

        assertThat(run.exitCode()).isEqualTo(2);
        assertThat(run.err()).contains("does not have opm's 'index rm'", "registry remove");
    }

    @Test
    void migratesIntoAnEmptyFolderOnly() throws IOException {
        Path out = folder.resolve("out");
        registry("migrate", catalog, out, "-o", "yaml").output();

        assertThat(out.resolve("tea/catalog.yaml"))
                .hasContent(registry("render", "-o", "yaml", catalog).output());
        assertThat(registry("migrate", catalog, out).error()).contains("must be empty");
    }

    @Test
    void neverOverwritesADockerfile() throws IOException {
        registry("generate", "dockerfile", catalog, "-i", "example.test/base", "-l", "team=kitchen")
                .output();

        assertThat(registry("generate", "dockerfile", catalog).error()).contains("exists already");
        assertThat(folder.resolve("catalog.Dockerfile"))
                .content()
                .contains("ADD catalog /configs", "FROM example.test/base", "LABEL \"team\"=\"kitchen\"");
    }

    @Test
    void indexAddGivesTheContainerToolACatalogWithTheOldAndTheNewBundles() throws IOException {
        Path tool = Files.writeString(folder.resolve("tool"), "#!/bin/sh\ncp -r \"$6\" \"$0.$5\"\n");
        Files.setPosixFilePermissions(tool, PosixFilePermissions.fromString("rwx------"));

        registry(
                        "index",
                        "add",
                        "--container-tool",
                        tool,
                        "--mode",
                        "semver",
                        "--tag",
                        "built",
                        "--from-index",
                        catalog,
                        "--bundles",
                        SampleBundle.in(folder, "1.2.0"))
                .output();

        assertThat(folder.resolve("tool.built/Dockerfile")).content().contains("ADD index /configs");
        assertThat(registry("alpha", "list", "bundles", folder.resolve("tool.built/index"))
                        .output())
                .hasLineCount(4)
                .containsPattern("tea.v1.2.0 +tea.v1.1.0");
    }

    @Test
    void aFolderBundleGetsItsImageFromTheTemplate() throws IOException {
        assertThat(registry(
                                "render",
                                SampleBundle.in(folder, "1.2.0"),
                                "--alpha-image-ref-template",
                                "example.test/{{.Package}}:v{{ .Version }}")
                        .documents()
                        .getFirst()
                        .path("image")
                        .asText())
                .isEqualTo("example.test/tea:v1.2.0");
    }

    @Test
    void propertiesAreWrittenAsOpmWritesThoseOfTheirOrigin() throws IOException {
        SampleBundle bundle = SampleBundle.in(folder, "1.0.0")
                .write("metadata/properties.yaml", "properties: [{type: file, value: {z: <, a: 1}}]")
                .replace(
                        SampleBundle.CSV,
                        "note:",
                        "olm.properties: '[{\"type\": \"note\", \"value\": {\"z\": \"<\", \"a\": 1}}]'\n    note:");

        assertThat(registry("render", bundle).output().replaceAll("[\\s\"]", ""))
                .contains("{type:file,value:{a:1,z:\\u003c}}", "{type:note,value:{z:<,a:1}}");
    }
}
