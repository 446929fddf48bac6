package io.olm4j.registry.cli;

import static io.olm4j.registry.cli.Run.registry;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.olm4j.registry.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class CatalogWarningsTest {
    private static final String CLEAN = SampleCatalog.TEXT.substring(SampleCatalog.TEXT.indexOf("---"));

    @TempDir
    Path folder;

    static Stream<Arguments> warnsWithTheLine() {
        return Stream.of(
                slip(SampleCatalog.TEXT, 1, "opm refuses a document that is empty or has only comments"),
                slip(CLEAN.replace("x-owner: kitchen", "name: stable"), 9, "the key \"name\" is repeated"),
                slip(CLEAN.replace("skipRange", "skip_range"), 16, "did you mean skipRange?"),
                slip(CLEAN + "---\nschema: olm.deprecation\n", 34, "did you mean olm.deprecations?"),
                slip(CLEAN.replace("\"4.10\"", "4.10"), 32, "is read as the number 4.1"),
                slip(
                        CLEAN + "- {type: olm.package.required, value: {packageName: tea, versionRange: latest}}\n",
                        25,
                        "latest"),
                slip(
                        CLEAN + "- {type: olm.package.required, value: {packageName: milk, versionRange: '>1.0.0'}}\n",
                        25,
                        "milk"),
                slip(CLEAN + "- {type: olm.gvk.required, value: {group: a.test, version: v1, kind: Tap}}\n", 25, "Tap"),
                slip(
                        withCrds(crd("v1", "size", "colour"), crd("v1", "size")),
                        6,
                        "drops v1.colour from the CRD pots.a.test"),
                slip(withCrds(crd("v1", "size"), crd("v2", "size")), 6, "drops the stored version v1"));
    }

    @ParameterizedTest
    @MethodSource
    void warnsWithTheLine(String text, int line, String message) throws IOException {
        Path file = Files.writeString(folder.resolve("a.yaml"), text);

        Run run = registry("validate", folder);
        JsonNode report = registry("validate", "-o", "json", folder).documents().getFirst();

        assertThat(run.exitCode()).isZero();
        assertThat(run.err())
                .hasLineCount(1)
                .startsWith("warning: " + file + ":" + line + ": ")
                .contains(message);
        assertThat(report.at("/warnings/0/line").asInt()).isEqualTo(line);
        assertThat(registry("validate", "--strict", folder).exitCode()).isOne();
    }

    @Test
    void takesFieldsOfOnesOwnAndAGrowingCrd() throws IOException {
        Files.writeString(folder.resolve("a.yaml"), withCrds(crd("v1", "size"), crd("v1", "size", "colour")));

        assertThat(registry("validate", "--strict", folder)).isEqualTo(new Run(0, "", ""));
    }

    @Test
    void aSyntaxErrorStandsAlone() throws IOException {
        Files.writeString(folder.resolve("a.yaml"), CLEAN.replace("    replaces", "\treplaces"));

        assertThat(registry("validate", folder).error()).contains("a.yaml:14: invalid YAML");
    }

    @Test
    void aliasesAreBoundedAcrossDocuments() throws IOException {
        String document = "---\nschema: notes\na: &a " + "x".repeat(2000) + "\nb: &b [" + "*a,".repeat(30) + "]\nc: ["
                + "*b,".repeat(30) + "]\n";
        Path file = Files.writeString(folder.resolve("a.yaml"), document);
        assertThat(registry("render", folder).documents()).hasSize(1);

        Files.writeString(file, document.repeat(30));
        assertThat(registry("render", folder).error()).contains("a.yaml:", "aliases");
    }

    @Test
    void diffSaysWhatChangesAndWhomItStrands(@TempDir Path after) throws IOException {
        Files.writeString(folder.resolve("a.yaml"), CLEAN);
        Files.writeString(
                after.resolve("a.yaml"),
                CLEAN.replace("  - name: tea.v1.0.0\n", "")
                        .replace("    replaces: tea.v1.0.0\n", "")
                        .replace(SampleCatalog.bundle("1.0.0"), ""));

        assertThat(registry("diff", folder, folder).output()).isEmpty();
        assertThat(registry("diff", folder, after).output()).isEqualTo("""
                ! tea: whoever runs tea.v1.0.0 from channel stable is stranded, since no upgrade leads from it to the head
                - tea: release tea.v1.0.0 in channel stable
                - tea: tea.v1.1.0 replaces tea.v1.0.0 in channel stable
                """);
        assertThat(registry("diff", "--strict", folder, after).exitCode()).isOne();
        assertThat(registry("diff", "--strict", "-o", "json", after, folder)
                        .documents()
                        .getFirst()
                        .findValuesAsText("action"))
                .containsExactly("added", "added");
    }

    private static Arguments slip(String text, int line, String message) {
        return Arguments.argumentSet(message, text, line, message);
    }

    private static String withCrds(String first, String second) {
        return CLEAN.replace(SampleCatalog.bundle("1.0.0"), SampleCatalog.bundle("1.0.0") + first) + second;
    }

    private static String crd(String version, String... fields) {
        return Samples.object("""
                {"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition", "metadata": {"name": "pots.a.test"},
                 "spec": {"versions": [{"name": "%s", "served": true, "storage": true,
                   "schema": {"openAPIV3Schema": {"type": "object", "properties": {%s}}}}]}}
                """.formatted(
                        version,
                        Stream.of(fields)
                                .map(field -> '"' + field + "\": {\"type\": \"string\"}")
                                .collect(Collectors.joining(","))));
    }
}
