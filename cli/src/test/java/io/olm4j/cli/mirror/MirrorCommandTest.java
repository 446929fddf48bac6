package io.olm4j.cli.mirror;

import static io.olm4j.json.JsonTrees.object;
import static io.olm4j.json.JsonTrees.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.catalogformat.UnpackedCatalog;
import io.olm4j.cli.Run;
import io.olm4j.document.Document;
import io.olm4j.document.Documents;
import io.olm4j.image.ImagePuller;
import io.olm4j.image.ImageReference;
import io.olm4j.image.RegistryAccess;
import io.olm4j.image.RegistryTransport;
import io.olm4j.image.Repository;
import io.olm4j.image.RepositoryContent;
import io.olm4j.image.StoredManifest;
import io.olm4j.testing.Command;
import io.olm4j.testing.ImageRegistry;
import io.olm4j.testing.TestImage;
import io.olm4j.testing.TestLayer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Mirrors between real registries. */
class MirrorCommandTest {
    @TempDir
    static Path home;

    private static ImageRegistry source;
    private static ImageRegistry target;
    private static Path catalog;
    private static String indexDigest;
    private static String signatureTag;

    @TempDir
    Path folder;

    @BeforeAll
    static void publish() throws IOException {
        source = ImageRegistry.start(Files.createDirectory(home.resolve("source")));
        target = ImageRegistry.start(Files.createDirectory(home.resolve("target")));
        List<ObjectNode> platforms = new ArrayList<>();
        for (String architecture : List.of("amd64", "arm64")) {
            TestImage image = image(architecture);
            source.push("a/operator", architecture, image);
            platforms.add(image.descriptor());
        }
        StoredManifest index = StoredManifest.of(
                object("schemaVersion", 2, "mediaType", StoredManifest.INDEX, "manifests", platforms));
        repository(source, "a/operator").putManifest("1", index);
        indexDigest = index.descriptor().digest();
        signatureTag = indexDigest.replace(':', '-') + ".sig";
        source.push("a/operator", signatureTag, image("signature"));
        source.push("a/store", "1", image("store"));
        String operator = source.host() + "/a/operator@" + indexDigest;
        String store = source.host() + "/a/store:1";
        catalog = Files.createDirectory(home.resolve("catalog"));
        Files.writeString(
                catalog.resolve("all.yaml"),
                """
            {schema: olm.package, name: app, defaultChannel: fast}
            ---
            {schema: olm.channel, package: app, name: stable, entries: [{name: app.v1.0.0}, {name: app.v1.1.0, replaces: app.v1.0.0}]}
            ---
            {schema: olm.channel, package: app, name: fast, entries: [{name: app.v2.0.0}]}
            ---
            {schema: olm.deprecations, package: app, entries: [{reference: {schema: olm.channel, name: fast}, message: old}]}
            ---
            {schema: olm.package, name: store, defaultChannel: stable}
            ---
            {schema: olm.channel, package: store, name: stable, entries: [{name: store.v1.0.0}, {name: store.v2.0.0, replaces: store.v1.0.0}]}
            """ + bundle("app", "1.0.0", operator, "") + bundle("app", "1.1.0", operator, "<2.0.0")
                        + bundle("app", "2.0.0", source.host() + "/a/gone:1", "")
                        + bundle("store", "1.0.0", store, "") + bundle("store", "2.0.0", store, ""));
    }

    @AfterAll
    static void stop() {
        source.close();
        target.close();
    }

    @Test
    void aRangeGoesThroughATarWithItsDependencyArchitecturesAndSignature() throws IOException {
        Path tar = folder.resolve("out.tar");
        mirror(catalog, "-p", "app@1.x", "--to", tar).succeeded();
        assertThat(Command.run("tar", "-tf", tar).successfulOutput())
                .contains("oci-layout", "blobs/" + indexDigest.replace(':', '/'));

        List<Document> printed = Documents.read(
                mirror(tar, "--to", target.host() + "/one").succeeded().out(), "output");

        assertThat(printed.getFirst().content().at("/spec/imageMirrors").findValuesAsText("mirror"))
                .containsExactly(
                        target.host() + "/" + mirrored("one", "a/operator"),
                        target.host() + "/" + mirrored("one", "a/store"));
        RepositoryContent copy = repository(target, mirrored("one", "a/operator"));
        assertThat(copy.manifest(indexDigest).orElseThrow().children()).hasSize(2);
        assertThat(copy.manifest(signatureTag).orElseThrow().descriptor().digest())
                .isEqualTo(image("signature").digest());
        List<JsonNode> documents = documentsIn(text(printed.getLast().content(), "/spec/image"));
        assertThat(documents)
                .extracting(document -> text(document, "/name"))
                .containsExactlyInAnyOrder(
                        "app", "stable", "app.v1.0.0", "app.v1.1.0", "store", "stable", "store.v1.0.0");
        assertThat(text(documents.getFirst(), "/defaultChannel")).isEqualTo("stable");
    }

    @Test
    void aSecondRunCopiesNothingAndKeepsASignatureThatWasAddedInTheMirror() throws IOException {
        Run first = mirror(catalog, "-p", "app@1.0.0", "--to", target.host() + "/two")
                .succeeded();
        target.push(mirrored("two", "a/operator"), signatureTag, image("ours"));

        Run second = mirror(catalog, "-p", "app@1.0.0", "--to", target.host() + "/two")
                .succeeded();

        assertThat(second.out()).isEqualTo(first.out());
        assertThat(second.err()).contains("Copied 0 KiB");
        assertThat(repository(target, mirrored("two", "a/operator"))
                        .manifest(signatureTag)
                        .orElseThrow()
                        .tree()
                        .path("layers"))
                .hasSize(2);
    }

    @Test
    void aTarThatWasCutShortOrDamagedIsResumedToTheSameBytes() throws IOException {
        Path tar = folder.resolve("out.tar");
        mirror(catalog, "-p", "app@1.x", "--to", tar).succeeded();
        byte[] whole = Files.readAllBytes(tar);
        byte[] part = Arrays.copyOf(whole, 4096);
        part[520]++;
        Files.delete(tar);
        Files.write(folder.resolve("out.tar.partial"), part);

        assertThat(mirror(catalog, "-p", "app@1.x", "--to", tar).succeeded().err())
                .contains("were there already");

        assertThat(tar).hasBinaryContent(whole);
        assertThat(folder.resolve("out.tar.partial")).doesNotExist();
    }

    @Test
    void nothingIsCopiedUnaskedOrWithAnImageMissing() {
        Path tar = folder.resolve("out.tar");

        mirror(catalog, "-p", "app", "--to", tar).failedWith(3, "1 of 3 images cannot be read", "--skip-missing");
        mirror(catalog, "-p", "stoer", "--to", tar).failedWith(2, "did you mean store?");
        mirror(catalog, "-p", "app@7.x", "--to", tar).failedWith(2, "it has 2.0.0, 1.1.0 and 1.0.0");
        mirror(catalog, "-p", "store", "--to", "out.tar.gz").failedWith(2, "--to", "neither a file");
        mirror(catalog, "-p", "store", "--to", tar, "--dry-run").succeeded();
        Run.answering("n\n", "mirror", catalog, "-p", "store", "--to", tar, "--use-http")
                .failedWith(4, "nothing was changed");

        assertThat(folder).isEmptyDirectory();
        mirror(catalog, "-p", "app", "--to", tar, "--skip-missing").succeeded();
    }

    @Test
    void theNamesInATarNeverBecomePaths() throws IOException {
        Path outside = folder.resolve("escaped");
        Path tar = Files.write(
                folder.resolve("odd.tar"),
                new TestLayer()
                        .file("../".repeat(20) + outside, "x")
                        .symbolicLink("blobs", folder.toString())
                        .file("blobs/escaped", "x")
                        .file("index.json", "{}")
                        .symbolicLink(
                                "catalog.json", catalog.resolve("all.yaml").toString())
                        .tar());

        mirror(tar, "--to", target.host() + "/three").failedWith(2, "odd.tar: not a whole tar", "catalog.json");

        assertThat(outside).doesNotExist();
    }

    private List<JsonNode> documentsIn(String image) throws IOException {
        try (ImagePuller puller = new ImagePuller(RegistryAccess.secure().withPlainHttp(_ -> true));
                UnpackedCatalog files =
                        UnpackedCatalog.of(puller.open(ImageReference.parse(image), _ -> List.of()), "/configs")) {
            return Documents.read(files.folder().resolve("catalog.json")).stream()
                    .map(Document::content)
                    .toList();
        }
    }

    private static Run mirror(Object... arguments) {
        return Run.of(Stream.concat(Stream.of("mirror", "--use-http", "--yes"), Stream.of(arguments))
                .toArray());
    }

    private static String mirrored(String prefix, String repository) {
        return prefix + "/" + source.host().replace(':', '-') + "/" + repository;
    }

    private static RepositoryContent repository(ImageRegistry registry, String name) throws IOException {
        return new RepositoryContent(new Repository(
                new RegistryTransport(RegistryAccess.secure().withPlainHttp(_ -> true)),
                ImageReference.parse(registry.host() + "/" + name),
                _ -> List.of(),
                "pull,push"));
    }

    private static TestImage image(String content) throws IOException {
        return TestImage.of(Map.of("content", content), content.getBytes(UTF_8));
    }

    /** Only its own manifest names its image. */
    private static String bundle(String name, String version, String image, String neededStore) {
        String csv = """
            {"kind": "ClusterServiceVersion", "spec": {"install": {"spec": {"deployments": [{"spec": {"template": {"spec": {"containers": [{"image": "%s"}]}}}}]}}}}
            """.formatted(image);
        String needs = neededStore.isEmpty()
                ? ""
                : "{type: olm.package.required, value: {packageName: store, versionRange: '%s'}},"
                        .formatted(neededStore);
        return """
            ---
            {schema: olm.bundle, package: %1$s, name: %1$s.v%2$s, properties: [{type: olm.package, value: {packageName: %1$s, version: %2$s}}, %3$s
              {type: olm.bundle.object, value: {data: "%4$s"}}]}
            """.formatted(name, version, needs, Base64.getEncoder().encodeToString(csv.getBytes(UTF_8)));
    }
}
