package io.olm4j.registry.cli;

import static io.olm4j.registry.cli.Run.registry;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.github.difflib.UnifiedDiffUtils;
import com.github.difflib.patch.PatchFailedException;
import io.olm4j.document.Document;
import io.olm4j.document.Documents;
import io.olm4j.registry.Samples;
import io.olm4j.testing.ImageRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** What {@code add}, {@code remove} and {@code deprecate} do to the files around their change. */
class CatalogEditingTest {
    @TempDir
    Path catalog;

    @TempDir
    Path bundles;

    private Path file;
    private SampleBundle next;

    @BeforeEach
    void writeCatalog() throws IOException {
        file = SampleCatalog.in(catalog);
        next = SampleBundle.in(bundles, "1.2.0").withSpec("replaces: tea.v1.1.0");
    }

    static Stream<Arguments> savedForms() {
        return Stream.of(
                form("as typed", text -> text.getBytes(UTF_8)),
                form("CRLF", text -> text.replace("\n", "\r\n").getBytes(UTF_8)),
                form("byte order mark", text -> ("\uFEFF" + text).getBytes(UTF_8)),
                form("UTF-16", text -> ("\uFEFF" + text.replace("\n", "\r\n")).getBytes(UTF_16LE)),
                form(
                        "an unquoted number",
                        text -> text.replace("\"4.10\"", "4.10").getBytes(UTF_8)),
                form("a last separator", text -> (text + "---\n").getBytes(UTF_8)),
                form(
                        "flow",
                        text -> text.replaceAll(
                                        "(?s)entries:.*?0'",
                                        "entries: [{name: tea.v1.0.0}, {name: tea.v1.1.0, replaces: tea.v1.0.0}]")
                                .getBytes(UTF_8)),
                form("JSON", text -> eachDocument(text, document -> document.toPrettyString() + "\n")),
                form("JSON lines", text -> eachDocument(text, document -> document + "\n")));
    }

    @ParameterizedTest
    @MethodSource("savedForms")
    void removingWhatWasAddedGivesTheSameBytes(byte[] saved) throws IOException {
        Files.write(file, saved);

        registry("add", "-d", file, "-b", next).output();
        assertThat(registry("alpha", "list", "channels", catalog).output()).containsPattern("stable +tea.v1.2.0");

        registry("remove", catalog, "tea.v1.2.0").output();
        assertThat(file).hasBinaryContent(saved);
    }

    @Test
    void onlyAddsLinesAndKeepsTheModeAndALink() throws IOException, PatchFailedException {
        Path real = Files.move(file, bundles.resolve("real.yaml"));
        Files.createSymbolicLink(file, real);
        Files.setPosixFilePermissions(real, PosixFilePermissions.fromString("rw-------"));

        String preview = registry("add", "-d", catalog, "-b", next, "--dry-run").output();
        assertThat(real).hasContent(SampleCatalog.TEXT);
        registry("add", "-d", catalog, "-b", next).output();

        assertThat(preview.lines().skip(2))
                .noneMatch(line -> line.startsWith("-"))
                .contains("+  - name: tea.v1.2.0");
        assertThat(UnifiedDiffUtils.parseUnifiedDiff(preview.lines().toList())
                        .applyTo(SampleCatalog.TEXT.lines().toList()))
                .isEqualTo(Files.readAllLines(real));
        assertThat(file).isSymbolicLink();
        assertThat(Files.getPosixFilePermissions(real)).isEqualTo(PosixFilePermissions.fromString("rw-------"));
        assertThat(catalog.toFile().list()).containsOnly("catalog.yaml");
    }

    @Test
    void addingABundleAgainKeepsWhatWasWrittenByHand(@TempDir Path storage) throws IOException {
        try (ImageRegistry images = ImageRegistry.start(storage)) {
            String image = SampleBundle.in(bundles, "1.1.0")
                    .withSpec("replaces: tea.v1.0.0")
                    .pushTo(images, "1.1.0");
            String text = SampleCatalog.TEXT.replace("example.test/tea:1.1.0", image);
            Files.writeString(file, text);

            registry("--use-http", "add", "-d", file, "-b", image).output();
            assertThat(file).hasContent(text);

            registry("add", "--skip-tls-verify", "-d", file, "-b", image, "--overwrite-latest")
                    .output();
            assertThat(file).content().contains("olm.gvk", "\"4.10\"", "tea.v0.9.0", "x-owner", "# The first release");
        }
    }

    @Test
    void findsAPackageThatIsSpreadOverFilesAndLeavesItsNeighbourAlone() throws IOException {
        String[] parts = SampleCatalog.TEXT.split("(?=---\nschema: olm.bundle)", 2);
        Files.writeString(file, parts[0]);
        Path releases = Files.writeString(catalog.resolve("releases.yaml"), parts[1]);
        Path neighbour = Files.writeString(catalog.resolve("teapot.yaml"), Samples.pkg("teapot"));

        registry("add", "-d", catalog, "-b", next).output();

        assertThat(file).content().contains("name: tea.v1.2.0").doesNotContain("olm.bundle");
        assertThat(releases).content().startsWith(parts[1]).contains("name: tea.v1.2.0");
        assertThat(neighbour).hasContent(Samples.pkg("teapot"));
        assertThat(registry("validate", catalog).exitCode()).isZero();
    }

    @Test
    void removesWhatAKilledRunHasLeftWhichIsNoCatalogFile() throws IOException {
        Files.writeString(catalog.resolve("..olm4j-draft-catalog.yaml"), "schema: [");
        Files.createFile(catalog.resolve("..olm4j-lock"));
        assertThat(registry("validate", catalog).exitCode()).isZero();

        registry("add", "-d", file, "-b", next).output();

        assertThat(catalog.toFile().list()).containsOnly("catalog.yaml");
    }

    @Test
    void aDeprecationReplacesItsNoticeAndGoesWithItsRelease() throws IOException {
        registry("deprecate", catalog, "tea.v1.0.0", "-m", "Old").output();
        registry("deprecate", catalog, "tea.v1.0.0", "-m", "Leaks:\n---\nupgrade")
                .output();

        assertThat(file).content().startsWith(SampleCatalog.TEXT);
        assertThat(registry("render", catalog).documents().getLast().path("entries"))
                .map(entry -> entry.path("message").asText())
                .containsExactly("Leaks:\n---\nupgrade");
        registry("remove", catalog, "tea.v1.0.0").output();
        assertThat(file).content().doesNotContain("olm.deprecations");
    }

    @Test
    void namesANearBundleAndAsksForANewDefaultChannel() throws IOException {
        registry("add", "-d", file, "-b", SampleBundle.in(bundles, "2.0.0").inChannels("fast", ""))
                .output();
        String before = Files.readString(file);

        assertThat(registry("remove", catalog, "tea.1.1.0").error()).contains("did you mean", "tea.v1.1.0");
        assertThat(registry("remove", catalog, "tea.v1.0.0", "tea.v1.1.0").error())
                .contains("name fast with --default-channel");
        assertThat(file).hasContent(before);

        Run removal = registry("remove", catalog, "tea.v1.0.0", "tea.v1.1.0", "--default-channel=fast");
        assertThat(removal.err()).contains("whoever runs tea.v1.1.0 from channel stable is stranded");
        assertThat(file).content().contains("# Owned by the kitchen", "defaultChannel: fast # not fast");
    }

    @Test
    void removingReleasesBelowTheHeadStrandsNobody() throws IOException {
        Random random = new Random(21);
        for (int round = 0; round < 40; round++) {
            int count = 3 + random.nextInt(6);
            StringBuilder text = new StringBuilder("""
                    {schema: olm.package, name: tea, defaultChannel: stable}
                    ---
                    schema: olm.channel
                    package: tea
                    name: stable
                    entries:
                    - name: tea.v1.0.0
                    """);
            for (int minor = 1; minor < count; minor++) {
                boolean skipping = minor > 1 && minor % 2 == 0 && random.nextBoolean();
                text.append("- name: tea.v1.%d.0\n  replaces: tea.v1.%d.0\n"
                                .formatted(minor, minor - (skipping ? 2 : 1)))
                        .append(skipping ? "  skips: [tea.v1.%d.0]\n".formatted(minor - 1) : "");
            }
            IntStream.range(0, count).forEach(minor -> text.append(SampleCatalog.bundle("1." + minor + ".0")));
            Path old = Files.writeString(bundles.resolve("old.yaml"), text);
            Files.writeString(file, text);
            List<String> gone = random.ints(2, 0, count - 1)
                    .distinct()
                    .mapToObj(minor -> "tea.v1." + minor + ".0")
                    .toList();

            registry(Stream.concat(Stream.of("remove", catalog), gone.stream()).toArray())
                    .output();

            Run diff = registry("diff", "--strict", old, catalog);
            assertThat(diff.exitCode()).as("%s%s%s", text, gone, diff).isZero();
            assertThat(diff.out().lines().filter(line -> line.startsWith("- tea: release")))
                    .hasSameSizeAs(gone);
            assertThat(registry("validate", "--strict", catalog)).isEqualTo(new Run(0, "", ""));
        }
    }

    private static Arguments form(String name, Function<String, byte[]> save) {
        return Arguments.argumentSet(name, (Object) save.apply(SampleCatalog.TEXT));
    }

    private static byte[] eachDocument(String text, Function<JsonNode, String> write) {
        return Documents.read(text, "").stream()
                .map(Document::content)
                .map(write)
                .collect(Collectors.joining())
                .getBytes(UTF_8);
    }
}
