package io.olm4j.registry.cli;

import static io.olm4j.registry.cli.Run.registry;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.olm4j.testing.ImageRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TemplateCommandsTest {
    @TempDir
    static Path folder;

    private static ImageRegistry images;
    private static String repository;

    @BeforeAll
    static void pushBundles(@TempDir Path storage) throws IOException {
        images = ImageRegistry.start(storage);
        for (String version : List.of("1.0.0", "1.0.1", "1.1.0", "1.10.0", "2.0.0-rc.1", "2.0.0")) {
            repository =
                    SampleBundle.in(folder, version).pushTo(images, version).replaceAll(":[^:]*$", "");
        }
    }

    @AfterAll
    static void stopRegistry() throws IOException {
        images.close();
    }

    @Test
    void aBasicTemplateGetsItsBundlesAndComesBackFromItsCatalog() throws IOException {
        Path catalog = Files.writeString(
                folder.resolve("catalog.json"), render(basic()).output());
        assertThat(registry("validate", catalog).exitCode()).isZero();

        String template = registry("alpha", "convert-template", "basic", "-o", "yaml", catalog)
                .output();

        assertThat(template).doesNotContain("properties");
        assertThat(catalog).hasContent(render(template).output());
    }

    @Test
    void aSemverTemplateMakesChannelsAndEdges() throws IOException {
        List<JsonNode> documents = render(semver("GenerateMajorChannels: true\nGenerateMinorChannels: false"))
                .documents();

        assertThat(documents.getFirst().path("defaultChannel").asText()).isEqualTo("stable-v1");
        assertThat(documents.stream().filter(document -> document.has("entries")))
                .map(channel -> channel.path("name").asText()
                        + channel.path("entries").toString().replaceAll("\"|tea.v|name\":", ""))
                .containsExactly(
                        "candidate-v1[{1.1.0},{1.10.0,replaces:1.1.0}]",
                        "candidate-v2[{2.0.0-rc.1},{2.0.0,skips:[2.0.0-rc.1]}]",
                        "stable-v1[{1.0.0},{1.0.1,skips:[1.0.0]},{1.1.0,replaces:1.0.1,skips:[1.0.0]}]");
    }

    @Test
    void aSubstituteTakesThePlaceOfItsBase() throws IOException {
        assertThat(render(substitutes())
                        .documents()
                        .get(1)
                        .path("entries")
                        .toString()
                        .replaceAll("\"|tea.v|name\":", ""))
                .isEqualTo("[{1.0.0},{1.1.0,replaces:1.0.1,skips:[1.0.0]},{1.0.1,skips:[1.0.0]}]");
    }

    @Test
    void namesWhatIsWrongWithATemplate() throws IOException {
        assertThat(render(semver("").replace("Stable", "Stabel")).error())
                .contains("template.yaml", "Stabel", "no field");
        assertThat(render(semver("").replace(":1.10.0", ":9.9.9")).error()).contains(":9.9.9");
        assertThat(render("schema: olm.package\n").error()).contains("template.yaml", "olm.package");
    }

    @Test
    void theOriginalGivesTheSameBytes() throws IOException {
        List<String> templates = List.of(
                basic(),
                substitutes(),
                semver(""),
                semver("GenerateMajorChannels: true"),
                semver("generateMajorChannels: true\ngenerateMinorChannels: false"),
                semver(
                        "GenerateMajorChannels: true\nGenerateMinorChannels: true\nDefaultChannelTypePreference: major"));
        for (String template : templates) {
            Path file = Files.writeString(folder.resolve("template.yaml"), template);
            for (String option : List.of("-o=json", "-o=yaml", "--migrate-level=bundle-object-to-csv-metadata")) {
                Object[] words = {"alpha", "render-template", "--use-http", option, file};
                assertThat(registry(words).output())
                        .as(template)
                        .isEqualTo(Run.opm(words).output());
            }
        }
    }

    private static Run render(String template) throws IOException {
        return registry(
                "--use-http", "alpha", "render-template", Files.writeString(folder.resolve("template.yaml"), template));
    }

    private static String basic() {
        return """
                schema: olm.template.basic
                entries:
                - {schema: olm.package, name: tea, defaultChannel: stable}
                - schema: olm.channel
                  package: tea
                  name: stable
                  entries: [{name: tea.v1.0.0}, {name: tea.v1.1.0, replaces: tea.v1.0.0}]
                - {schema: olm.bundle, image: "@:1.0.0"}
                - {schema: olm.bundle, image: "@:1.1.0"}
                """.replace("@", repository);
    }

    private static String semver(String settings) {
        return """
                Schema: olm.semver
                Candidate:
                  Bundles: [Image: "@:2.0.0", Image: "@:1.10.0", Image: "@:2.0.0-rc.1", Image: "@:1.1.0"]
                Stable:
                  Bundles: [Image: "@:1.0.0", Image: "@:1.1.0", Image: "@:1.0.1"]
                """.replace("@", repository) + settings;
    }

    private static String substitutes() throws IOException {
        Path catalog =
                Files.writeString(folder.resolve("base.json"), render(basic()).output());
        return registry("alpha", "convert-template", "substitutes", "-o", "yaml", catalog)
                .output()
                .replace(
                        "substitutions: []", "substitutions: [{name: \"" + repository + ":1.0.1\", base: tea.v1.0.0}]");
    }
}
