package io.olm4j.registry.cli;

import static io.olm4j.registry.cli.Run.registry;
import static org.assertj.core.api.Assertions.assertThat;

import io.olm4j.commandline.RegistryOptions;
import io.olm4j.registry.fbc.CatalogBundle;
import io.olm4j.registry.fbc.CatalogFiles;
import io.olm4j.registry.fbc.CatalogLoader;
import io.olm4j.registry.fbc.CatalogPackage;
import io.olm4j.registry.fbc.ChannelEntry;
import io.olm4j.registry.fbc.LoadedCatalog;
import io.olm4j.testing.ImageRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AddCommandTest {
    @TempDir
    Path folder;

    @Test
    void ordersByVersionAcrossSeveralRunsAndCanBeRepeated(@TempDir Path storage) throws IOException {
        try (ImageRegistry images = ImageRegistry.start(storage)) {
            String nine = bundle("1.9.0").withSpec("replaces: tea.v0.0.1").pushTo(images, "9");
            String ten = bundle("1.10.0")
                    .replace(SampleBundle.CSV, "note:", "olm.skipRange: <1.10.0\n    note:")
                    .pushTo(images, "10");
            String two = bundle("1.2.0").pushTo(images, "2");
            String twoAgain = bundle("1.2.0").pushTo(images, "again");

            add("-b", ten + "," + two, "--mode=semver", "--skip-tls-verify=false", "--use-http=true")
                    .output();
            add("-b", nine, "--mode=semver", "--use-http").output();
            String once = Files.readString(file());
            add("-b", nine, "--mode=semver", "--use-http").output();

            assertThat(file()).hasContent(once);
            assertThat(entries("stable"))
                    .containsExactly(
                            entry("1.2.0", ""),
                            entry("1.9.0", "1.2.0"),
                            new ChannelEntry("tea.v1.10.0", "tea.v1.9.0", List.of(), "<1.10.0"));
            assertThat(add("-b", twoAgain, "--mode=semver", "--use-http").error())
                    .contains("already has", two);
            add("-b", twoAgain, "--mode=semver", "--use-http", "--overwrite-latest")
                    .output();
            assertThat(tea().bundles().values()).map(CatalogBundle::image).containsExactly(ten, twoAgain, nine);
        }
    }

    @Test
    void skipsLowerPatches() throws IOException {
        add("--mode=semver-skippatch", "-b", bundle("1.0.0"), "-b", bundle("1.1.1"), "-b", bundle("1.1.0"))
                .output();

        assertThat(entries("stable"))
                .containsExactly(
                        entry("1.0.0", ""),
                        entry("1.1.0", ""),
                        new ChannelEntry("tea.v1.1.1", "tea.v1.0.0", List.of("tea.v1.1.0"), ""));
    }

    @Test
    void followsReplacesThroughOtherChannels() throws IOException {
        add("-b", bundle("1.0.0").inChannels("fast,stable", "stable")).output();
        add("-b", bundle("2.0.0").inChannels("fast", "").withSpec("replaces: tea.v1.0.0"))
                .output();
        add("-b", bundle("3.0.0").withSpec("replaces: tea.v2.0.0")).output();

        assertThat(entries("fast")).containsExactly(entry("1.0.0", ""), entry("2.0.0", "1.0.0"));
        assertThat(entries("stable"))
                .containsExactlyInAnyOrder(entry("1.0.0", ""), entry("2.0.0", "1.0.0"), entry("3.0.0", "2.0.0"));
    }

    @Test
    void theNewestBundleChoosesTheDefaultChannel() throws IOException {
        add("--mode=semver", "-b", bundle("2.0.0").inChannels("a,b", "b")).output();
        add("--mode=semver", "-b", bundle("1.0.0").inChannels("a", "a")).output();
        assertThat(tea().defaultChannel()).isEqualTo("b");

        add("--mode=semver", "-b", bundle("3.0.0").inChannels("c", "c")).output();
        assertThat(tea().defaultChannel()).isEqualTo("c");
    }

    @Test
    void keepsOtherDocumentsAndLeavesTheFileAloneOnAFault() throws IOException {
        Files.writeString(file(), "{\"schema\": \"notes\", \"text\": \"mine\"}");
        add("-b", bundle("1.0.0")).output();
        String before = Files.readString(file());

        assertThat(add("-b", bundle("2.0.0")).error()).contains("index.db: left unchanged", "multiple heads");
        assertThat(add("-b", bundle("3.0.0").write("manifests/role.yaml", "kind: ["))
                        .error())
                .contains("role.yaml");
        assertThat(file()).hasContent(before).content().contains("mine");
        assertThat(folder).isDirectoryNotContaining("glob:**/.index*");
    }

    @Test
    void saysHowToConvertSqliteAndWhereItCannotWrite() throws IOException {
        Files.writeString(file(), "SQLite format 3\0...");

        assertThat(add("-b", bundle("1.0.0")).error()).contains("SQLite", "opm migrate");
        assertThat(registry("add", "-d", folder.resolve("absent/a.db"), "-b", bundle("1.0.0"))
                        .error())
                .contains("absent/a.db: cannot write");
    }

    @Test
    void makesACatalogInMemory() throws IOException, InterruptedException {
        List<String> bundles =
                List.of(bundle("2.0.0").toString(), bundle("2.0.0-rc.1").toString());

        LoadedCatalog catalog = CatalogLoader.load(BundleCatalog.of(bundles, new RegistryOptions()));

        assertThat(catalog.faults()).isEmpty();
        assertThat(catalog.packages()
                        .firstEntry()
                        .getValue()
                        .channels()
                        .firstEntry()
                        .getValue()
                        .entries())
                .containsExactly(entry("2.0.0-rc.1", ""), entry("2.0.0", "2.0.0-rc.1"));
    }

    private SampleBundle bundle(String version) throws IOException {
        return SampleBundle.in(folder, version);
    }

    private Path file() {
        return folder.resolve("index.db");
    }

    private Run add(Object... words) throws IOException {
        return registry(
                Stream.concat(Stream.of("add", "-d", file()), Stream.of(words)).toArray());
    }

    private CatalogPackage tea() throws IOException {
        LoadedCatalog catalog = CatalogLoader.load(CatalogFiles.of(file()));
        assertThat(catalog.faults()).isEmpty();
        return Objects.requireNonNull(catalog.packages().get("tea"));
    }

    private List<ChannelEntry> entries(String channel) throws IOException {
        return Objects.requireNonNull(tea().channels().get(channel)).entries();
    }

    private static ChannelEntry entry(String version, String replaces) {
        return new ChannelEntry("tea.v" + version, replaces.isEmpty() ? "" : "tea.v" + replaces, List.of(), "");
    }
}
