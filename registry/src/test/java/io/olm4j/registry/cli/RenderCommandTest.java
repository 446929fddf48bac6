package io.olm4j.registry.cli;

import static io.olm4j.registry.cli.Run.registry;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.document.Documents;
import io.olm4j.testing.ImageRegistry;
import io.olm4j.testing.TestImage;
import io.olm4j.testing.TestLayer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RenderCommandTest {
    private static final String CATALOG_LABEL = "operators.operatorframework.io.index.configs.v1";

    @TempDir
    Path folder;

    @Test
    void derivesPropertiesAndImagesFromABundle() throws IOException {
        SampleBundle bundle = SampleBundle.in(folder, "1.0.0")
                .replace(SampleBundle.CSV, "note:", "olm.properties: '[{\"type\": \"size\", \"value\": 2}]'\n    note:")
                .write("metadata/properties.yaml", "properties: [{type: size, value: 2}]")
                .write(SampleBundle.DEPENDENCIES, """
                        dependencies:
                        - {type: olm.package, value: {packageName: milk, version: ">=1.0.0"}}
                        - {type: olm.gvk, value: {group: water.example.com, kind: Tap, version: v1}}
                        - {type: olm.label, value: {label: fresh}}
                        """);

        ObjectNode document =
                (ObjectNode) registry("render", bundle).documents().getFirst();

        assertThat(manifests(document)).hasSize(2).anyMatch(json -> json.contains("\\u003chot\\u003e \\u0026 sweet"));
        document.withArrayProperty("properties").removeIf(RenderCommandTest::isManifest);
        assertThat(document).isEqualTo(Documents.readOne("""
                schema: olm.bundle
                name: tea.v1.0.0
                package: tea
                image: ""
                properties:
                - {type: olm.gvk, value: {group: example.com, kind: Pot, version: v1}}
                - {type: olm.gvk, value: {group: example.com, kind: Pot, version: v2}}
                - {type: olm.gvk.required, value: {group: water.example.com, kind: Tap, version: v1}}
                - {type: olm.label.required, value: {label: fresh}}
                - {type: olm.package, value: {packageName: tea, version: 1.0.0}}
                - {type: olm.package.required, value: {packageName: milk, versionRange: ">=1.0.0"}}
                - {type: size, value: 2}
                relatedImages:
                - {name: "", image: "example.com/boil:1"}
                - {name: leaves, image: "example.com/leaves:1"}
                """, "expected"));
    }

    @Test
    void aBundleSavedOnWindowsRendersTheSame() throws IOException {
        SampleBundle bundle = SampleBundle.in(folder, "1.0.0");
        String expected = registry("render", bundle).output();
        for (String path : List.of(SampleBundle.CSV, SampleBundle.ANNOTATIONS)) {
            String text = Files.readString(bundle.folder().resolve(path));
            bundle.write(path, "\ufeff" + ("---\n---\n" + text + "---\n").replace("\n", "\r\n"));
        }

        assertThat(registry("render", bundle).output()).isEqualTo(expected);
    }

    @Test
    void printsNothingIfOneReferenceIsBroken() throws IOException {
        SampleBundle good = SampleBundle.in(folder, "1.0.0");
        SampleBundle unreadable = SampleBundle.in(folder, "2.0.0").write(SampleBundle.DEPENDENCIES, "dependencies: [");
        SampleBundle incomplete = SampleBundle.in(folder, "3.0.0").replace("manifests/crd.yaml", "v2", "v3");

        assertThat(registry("render", good, unreadable).error()).contains("tea-2.0.0", SampleBundle.DEPENDENCIES);
        assertThat(registry("render", incomplete).error()).contains("csv.yaml", "owned[0]", "pots.example.com");
        assertThat(registry("render", folder.resolve("absent")).error()).contains("absent: no such file");
    }

    @Test
    void refusesAnIncompleteDependencyAndOversizedManifests() throws IOException {
        SampleBundle vague = SampleBundle.in(folder, "1.0.0")
                .write(SampleBundle.DEPENDENCIES, "dependencies: [{type: olm.package, value: {version: 1.0.0}}]");
        SampleBundle large = SampleBundle.in(folder, "2.0.0")
                .write("manifests/large.json", "{\"kind\": \"Secret\", \"a\": \"" + "x".repeat(16 << 20) + "\"}");

        assertThat(registry("render", vague).error()).contains("dependencies.yaml: olm.package.packageName is missing");
        assertThat(registry("render", large).error()).contains("large.json", "limit of 16 MiB");
    }

    @Test
    void ordersACatalogByPackageAndKeepsCustomSchemas() throws IOException {
        Files.writeString(folder.resolve("all.yaml"), """
                {schema: notes, text: last}
                ---
                {schema: olm.bundle, package: a, name: a.v1, image: "example.com/a:1", unknown: 1}
                ---
                {Schema: olm.package, Name: b, DEFAULTCHANNEL: "1.0"}
                ---
                {schema: olm.channel, package: a, name: c, entries: [{name: a.v1, replaces: ""}]}
                """);

        List<JsonNode> documents = registry("render", folder).documents();

        assertThat(documents)
                .map(JsonNode::toString)
                .map(json -> json.replace("\"", ""))
                .containsExactly(
                        "{schema:olm.channel,name:c,package:a,entries:[{name:a.v1}]}",
                        "{schema:olm.bundle,name:a.v1,package:a,image:example.com/a:1}",
                        "{schema:olm.package,name:b,defaultChannel:1.0}",
                        "{schema:notes,text:last}");
        assertThat(registry("render", "-o", "yaml", folder).documents()).isEqualTo(documents);
    }

    @Test
    void aCatalogLargerThanTheWritersMemoryComesOutWhole() throws IOException {
        List<JsonNode> documents = new ArrayList<>();
        for (int number = 9; number > 0; number--) {
            documents.add(JsonNodeFactory.instance
                    .objectNode()
                    .put("schema", "notes")
                    .put("package", "p" + number)
                    .put("text", ("" + number).repeat(2_500_000)));
        }
        Files.write(
                folder.resolve("all.json"),
                documents.stream().map(JsonNode::toString).toList());

        assertThat(registry("render", folder).documents().equals(documents.reversed()))
                .isTrue();
    }

    @Test
    void pullsBundleAndCatalogImages(@TempDir Path storage) throws IOException {
        SampleBundle bundle = SampleBundle.in(folder, "1.0.0");
        byte[] lower = new TestLayer()
                .file("configs/old.txt", "no catalog")
                .file("bin/opm", "")
                .gzip();
        byte[] upper = new TestLayer()
                .file("configs/.wh.old.txt", "")
                .file("configs/b/index.yaml", "{schema: olm.package, name: b, defaultChannel: c}")
                .zstd();
        try (ImageRegistry images = ImageRegistry.start(storage)) {
            String bundleImage = bundle.pushTo(images, "v1");
            String catalog =
                    images.push("catalog", "v1", TestImage.of(Map.of(CATALOG_LABEL, "/configs"), lower, upper));
            String unlabelled = images.push("other", "v1", TestImage.of(Map.of(), lower));
            String sqlite = images.push(
                    "old",
                    "v1",
                    TestImage.of(Map.of("operators.operatorframework.io.index.database.v1", "/db"), lower));

            List<JsonNode> documents = registry("render", "--use-http", "--migrate", bundleImage, catalog)
                    .documents();

            assertThat(documents)
                    .map(document -> document.path("name").asText())
                    .containsExactly("b", "tea.v1.0.0");
            JsonNode rendered = documents.getLast();
            assertThat(rendered.path("image").asText()).isEqualTo(bundleImage);
            assertThat(rendered.path("relatedImages").findValuesAsText("image")).contains(bundleImage);
            assertThat(manifests(rendered)).isEmpty();
            assertThat(rendered.findPath("displayName").asText()).isEqualTo("Tea");
            assertThat(registry("render", "--use-http", unlabelled).error()).contains(CATALOG_LABEL);
            assertThat(registry("render", "--use-http", sqlite).error()).contains("opm migrate");
            assertThat(registry("render", "--use-http", catalog + "0").error()).contains("404");
        }
    }

    private static boolean isManifest(JsonNode property) {
        return property.path("type").asText().equals("olm.bundle.object");
    }

    private static List<String> manifests(JsonNode bundle) {
        return bundle.path("properties")
                .valueStream()
                .filter(RenderCommandTest::isManifest)
                .map(property -> new String(
                        Base64.getDecoder().decode(property.at("/value/data").asText()), UTF_8))
                .toList();
    }
}
