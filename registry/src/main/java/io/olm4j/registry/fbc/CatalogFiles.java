package io.olm4j.registry.fbc;

import io.olm4j.catalogformat.FolderWalk;
import io.olm4j.document.AliasBudget;
import io.olm4j.document.Document;
import io.olm4j.document.Documents;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The files that make up a catalog. An {@link IOException} from here has a one-line message that names the file. */
public final class CatalogFiles {
    /** Memory grows with each reader, and a pod sees all the processors of its node. */
    private static final int MOST_THREADS = 4;

    /** Reads one file to its end. */
    @FunctionalInterface
    public interface Reader<T> {
        T read(String name, InputStream content) throws IOException;
    }

    /** What a reader made of each file, in the files' order, and the digest of the bytes that it was given. */
    public record Reading<T>(List<T> results, String digest) {}

    @FunctionalInterface
    private interface Opener {
        InputStream open() throws IOException;
    }

    /** The name is for messages. The key is the path from the catalog's root, which stays the same when it is copied. */
    private record File(
            String name, String key, long size, @Nullable Path path, Opener opener) {}

    private final List<File> files;

    private CatalogFiles(List<File> files) {
        this.files = files;
    }

    /** Every file under a folder that no {@code .indexignore} excludes, or one file. */
    public static CatalogFiles of(Path root) throws IOException {
        return Files.isDirectory(root) ? of(root, FolderWalk.filesUnder(root)) : of(root, List.of(root));
    }

    public static CatalogFiles of(Path root, List<Path> paths) throws IOException {
        List<File> files = new ArrayList<>();
        for (Path path : paths) {
            try {
                String key = root.relativize(path).toString();
                files.add(new File(path.toString(), key, Files.size(path), path, () -> Files.newInputStream(path)));
            } catch (IOException e) {
                throw FolderWalk.unreadable(path, e);
            }
        }
        return new CatalogFiles(files);
    }

    /** One file that is held in memory. */
    public static CatalogFiles of(String name, byte[] content) {
        return of(Map.of(name, content));
    }

    /** Files that are held in memory, by their names. */
    public static CatalogFiles of(Map<String, byte[]> contents) {
        return new CatalogFiles(contents.entrySet().stream()
                .map(file -> new File(
                        file.getKey(),
                        "",
                        file.getValue().length,
                        null,
                        () -> new ByteArrayInputStream(file.getValue())))
                .toList());
    }

    /** The files that are on disk. */
    public List<Path> paths() {
        return files.stream().flatMap(file -> Stream.ofNullable(file.path())).toList();
    }

    /** Hands over every document, in order, on the caller's thread. */
    public void forEachDocument(Consumer<Document> consumer) throws IOException {
        AliasBudget aliases = new AliasBudget();
        for (File file : files) {
            try (InputStream in = file.opener().open()) {
                Documents.forEach(in, file.name(), aliases, consumer);
            } catch (IOException e) {
                throw FolderWalk.unreadable(file.name(), e);
            }
        }
    }

    /** Identifies the files by their relative paths and their content, never by their times. */
    public String digest() throws IOException {
        Reader<String> skim = (name, content) -> {
            FingerprintingStream.drain(content);
            return name;
        };
        return readAll(LoadProgress.NONE, skim).digest();
    }

    /** Reads several files at a time. */
    public <T> Reading<T> readAll(LoadProgress progress, Reader<T> reader) throws IOException {
        Tally tally = new Tally(files.stream().mapToLong(File::size).sum(), progress);
        ExecutorService threads = Executors.newFixedThreadPool(
                Math.min(Runtime.getRuntime().availableProcessors(), MOST_THREADS),
                Thread.ofPlatform().name("catalog-reader-", 1).daemon().factory());
        try {
            List<Future<Reading<T>>> readings = files.stream()
                    .map(file -> threads.submit(() -> read(file, reader, tally)))
                    .toList();
            List<T> results = new ArrayList<>();
            MessageDigest digest = FingerprintingStream.sha256();
            for (Future<Reading<T>> pending : readings) {
                Reading<T> reading = await(pending);
                results.addAll(reading.results());
                digest.update(reading.digest().getBytes(StandardCharsets.UTF_8));
            }
            return new Reading<>(results, HexFormat.of().formatHex(digest.digest()));
        } finally {
            threads.shutdownNow();
        }
    }

    private static <T> Reading<T> read(File file, Reader<T> reader, Tally tally) throws IOException {
        try (FingerprintingStream content =
                new FingerprintingStream(file.opener().open(), tally)) {
            T result = reader.read(file.name(), content);
            return new Reading<>(
                    List.of(result), file.key() + "\0" + HexFormat.of().formatHex(content.finish()));
        } catch (IOException e) {
            throw FolderWalk.unreadable(file.name(), e);
        }
    }

    private static <T> T await(Future<T> pending) throws IOException {
        try {
            return pending.get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException("interrupted while reading the catalog", e);
        } catch (ExecutionException e) {
            switch (e.getCause()) {
                case IOException failure -> throw failure;
                case RuntimeException failure -> throw failure;
                case Error failure -> throw failure;
                case null, default -> throw new IllegalStateException(e);
            }
        }
    }

    private static final class Tally implements LongConsumer {
        private final long total;
        private final LoadProgress progress;
        private long done;

        Tally(long total, LoadProgress progress) {
            this.total = total;
            this.progress = progress;
        }

        @Override
        public synchronized void accept(long bytes) {
            done += bytes;
            progress.advanced(done, total);
        }
    }
}
