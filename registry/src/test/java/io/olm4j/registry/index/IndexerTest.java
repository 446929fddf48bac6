package io.olm4j.registry.index;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import io.olm4j.registry.Samples;
import io.olm4j.registry.fbc.CatalogFiles;
import io.olm4j.registry.fbc.CatalogLoader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IndexerTest {
    /** Longer than two of the index's blocks. */
    private static final String MANIFEST = "{\"kind\":\"Secret\",\"data\":\"" + "0123456789".repeat(15_000) + "\"}";

    private final List<String> log = new ArrayList<>();
    private Clock clock = Clock.fixed(Instant.now(), ZoneOffset.UTC);
    private int loads;
    private boolean strict;

    @TempDir
    Path catalog;

    @TempDir
    Path cache;

    @TempDir
    Path temporary;

    private Path file;
    private Path indexFile;

    @BeforeEach
    void writeCatalog() throws IOException {
        file = Files.writeString(catalog.resolve("a.yaml"), Samples.pkg("a") + Samples.object(MANIFEST));
        indexFile = cache.resolve(Indexer.FILE_NAME);
    }

    @Test
    void reusesTheIndexOfACopyWithOtherTimes(@TempDir Path copy) throws IOException {
        String digest = open().digest();
        Files.setLastModifiedTime(Files.copy(file, copy.resolve("a.yaml")), FileTime.fromMillis(0));
        catalog = copy;

        CatalogIndex reused = open();

        assertServes(reused);
        assertThat(reused.digest()).isEqualTo(digest);
        assertThat(loads).isOne();
    }

    @Test
    void rebuildsAfterAnEditThatKeepsSizeAndTime() throws IOException {
        CatalogIndex old = open();
        FileTime time = Files.getLastModifiedTime(file);
        Files.writeString(file, Files.readString(file).replace("stable", "stabel"));
        Files.setLastModifiedTime(file, time);

        CatalogIndex fresh = open();

        assertThat(fresh.getPackage("a").getDefaultChannelName()).isEqualTo("stabel");
        assertThat(fresh.digest()).isNotEqualTo(old.digest());
        assertServes(old);
    }

    @Test
    void rebuildsWhenFilesComeAndGo() throws IOException {
        open();
        Files.writeString(catalog.resolve("b.yaml"), Samples.pkg("b"));
        assertThat(open().packageNames()).containsExactly("a", "b");
        Files.writeString(catalog.resolve(".indexignore"), "a.yaml");
        assertThat(open().packageNames()).containsExactly("b");
    }

    @Test
    void neverServesADamagedIndex() throws IOException {
        open();
        byte[] whole = Files.readAllBytes(indexFile);
        Random random = new Random(1);
        List<byte[]> damaged =
                new ArrayList<>(List.of(new byte[0], new byte[whole.length], Arrays.copyOf(whole, whole.length + 1)));
        for (int i = 1; i <= 80; i++) {
            byte[] flipped = whole.clone();
            // The first sixty reach every byte of the footer.
            flipped[i <= 60 ? whole.length - i : random.nextInt(whole.length)] ^= (byte) 0x80;
            damaged.add(flipped);
        }
        random.ints(10, 1, whole.length).forEach(length -> damaged.add(Arrays.copyOf(whole, length)));

        for (byte[] bytes : damaged) {
            Files.write(indexFile, bytes);
            assertServes(open());
            assertThat(Files.readAllBytes(indexFile)).isEqualTo(whole);
        }
        assertThat(loads).isEqualTo(1 + damaged.size());
        assertThat(String.join("\n", log)).contains("another version", "checksum is wrong", "cut short");
    }

    @Test
    void leavesForeignFilesAndRemovesAbandonedDrafts() throws IOException {
        Path foreign = Files.createDirectory(cache.resolve("pogreb.v1"));
        Path inUse = Files.createFile(cache.resolve(Indexer.FILE_NAME + ".1.tmp"));
        Files.setLastModifiedTime(
                Files.createFile(cache.resolve(Indexer.FILE_NAME + ".2.tmp")), FileTime.fromMillis(0));

        assertServes(open());

        assertThat(cache.toFile().listFiles()).containsOnly(foreign.toFile(), inUse.toFile(), indexFile.toFile());
    }

    @Test
    void buildsElsewhereWhenTheIndexCannotBeReplaced() throws IOException {
        Files.createDirectories(indexFile.resolve("in-the-way"));

        assertServes(open());

        assertThat(log).anyMatch(line -> line.endsWith("building it in " + temporary));
        assertThat(temporary).isEmptyDirectory();
        assertThat(cache.toFile().list()).containsOnly(Indexer.FILE_NAME);
    }

    @Test
    void keepsTheIndexInMemoryWhenNothingIsWritable() throws IOException {
        cache = file.resolve("cache");
        temporary = file.resolve("temporary");

        assertServes(open());

        assertThat(log).anyMatch(line -> line.endsWith("keeping it in memory"));
        assertThatIOException().isThrownBy(() -> indexer().prebuild(input())).withMessageContaining(cache.toString());
    }

    @Test
    void remembersWhatWasLeftOut() throws IOException {
        Files.writeString(catalog.resolve("b.yaml"), Samples.pkg("b").replace("1.0.0", "one"));
        open();
        log.clear();

        assertThat(open().invalidPackageCount()).isOne();
        assertThat(log).singleElement().asString().contains("b.yaml:11", "\"one\" is not a semantic version");
        strict = true;
        assertThatIOException().isThrownBy(this::open).withMessageContaining("b.yaml:11");
        assertThat(loads).isOne();
    }

    @Test
    void keepsTheOldIndexWhenTheCatalogIsRefused() throws IOException {
        open();
        byte[] before = Files.readAllBytes(indexFile);
        Files.writeString(catalog.resolve("b.yaml"), "a: [");

        assertThatIOException().isThrownBy(this::open).withMessageContaining("b.yaml:2: invalid YAML");

        assertThat(cache.toFile().list()).containsOnly(Indexer.FILE_NAME);
        assertThat(indexFile).hasBinaryContent(before);
    }

    @Test
    void logsTheProgressOfALongLoad() throws IOException {
        AtomicLong seconds = new AtomicLong();
        InstantSource hurried = () -> Instant.ofEpochSecond(seconds.addAndGet(3));
        clock = hurried.withZone(ZoneOffset.UTC);
        open();
        assertThat(log).anyMatch(line -> line.startsWith("Loading the catalog:"));
    }

    private static void assertServes(CatalogIndex index) throws IOException {
        assertThat(StoredReplies.bundles(index.reply(index.head("a", "stable"), true)))
                .singleElement()
                .satisfies(bundle -> assertThat(bundle.getObjectList()).containsExactly(MANIFEST));
    }

    private CatalogIndex open() throws IOException {
        return indexer().open(input());
    }

    private Indexer indexer() {
        return new Indexer(cache, temporary, strict, new LoadLog(log::add, log::add), clock);
    }

    private CatalogInput input() throws IOException {
        return new CatalogInput(CatalogFiles.of(catalog), (files, store, progress) -> {
            loads++;
            return CatalogLoader.load(files, store, progress);
        });
    }

    @Test
    void aNoteBesideTheIndexVouchesOnlyForTheFilesThatItHasSeen() throws IOException {
        clock = Clock.offset(clock, Duration.ofMinutes(1));
        open();
        assertThat(cache.resolve(IndexStamp.FILE_NAME)).exists();
        assertServes(open());

        Path replacement = Files.writeString(
                temporary.resolve("a.yaml"), Files.readString(file).replace("stable", "stabel"));
        Files.setLastModifiedTime(replacement, Files.getLastModifiedTime(file));
        Files.move(replacement, file, StandardCopyOption.REPLACE_EXISTING);
        assertThat(open().getPackage("a").getDefaultChannelName()).isEqualTo("stabel");

        Files.writeString(catalog.resolve("b.yaml"), Samples.pkg("b"));
        assertThat(open().packageNames()).containsExactly("a", "b");

        Files.write(indexFile, new byte[1], StandardOpenOption.APPEND);
        assertThat(open().packageNames()).containsExactly("a", "b");
        assertThat(loads).isEqualTo(4);
    }
}
