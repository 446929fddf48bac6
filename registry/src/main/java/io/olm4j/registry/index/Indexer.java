package io.olm4j.registry.index;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import io.olm4j.document.Printable;
import io.olm4j.registry.fbc.CatalogFault;
import io.olm4j.registry.fbc.LoadProgress;
import io.olm4j.registry.fbc.LoadedCatalog;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * Gets a catalog's index: the cached one if it is whole and current, or else a new one, in the first of the cache
 * directory, the temporary directory and memory that will take it. An {@link IOException} is a fault of the catalog.
 *
 * @param strict whether one invalid package refuses the whole catalog
 */
public record Indexer(
        @Nullable Path cacheDirectory, Path temporaryDirectory, boolean strict, LoadLog log, Clock clock) {
    static final String FILE_NAME = "olm4j.index";

    private static final String DRAFT_SUFFIX = ".tmp";
    private static final Duration PROGRESS_INTERVAL = Duration.ofSeconds(2);
    private static final Duration ABANDONED_AFTER = Duration.ofMinutes(1);

    public CatalogIndex open(CatalogInput input) throws IOException {
        if (cacheDirectory != null) {
            try {
                return cached(input, cacheDirectory);
            } catch (UncheckedIOException e) {
                log.warn(cannotWrite(cacheDirectory, e) + "; building it in " + temporaryDirectory);
            }
        }
        try {
            return buildTemporary(input);
        } catch (UncheckedIOException e) {
            log.warn(cannotWrite(temporaryDirectory, e) + "; keeping it in memory");
            return build(input, new MemoryStore());
        }
    }

    /** Leaves a current index in the cache directory, or fails. */
    public CatalogIndex prebuild(CatalogInput input) throws IOException {
        if (cacheDirectory == null) {
            return open(input);
        }
        try {
            return cached(input, cacheDirectory);
        } catch (UncheckedIOException e) {
            throw new IOException(cannotWrite(cacheDirectory, e), e);
        }
    }

    private CatalogIndex cached(CatalogInput input, Path directory) throws IOException {
        Path file = directory.resolve(FILE_NAME);
        IndexStamp stamp = IndexStamp.of(input.files().paths(), clock.instant());
        OptionalInt bundleCount = stamp.vouchesFor(file);
        Optional<CatalogIndex> vouched = bundleCount.isPresent() ? open(file, bundleCount) : Optional.empty();
        if (vouched.isPresent()) {
            return vouched.get();
        }
        CatalogIndex index = checkedOrRebuilt(input, directory, file);
        stamp.leaveBeside(file, index, log);
        return index;
    }

    private CatalogIndex checkedOrRebuilt(CatalogInput input, Path directory, Path file) throws IOException {
        Optional<CatalogIndex> found = Files.exists(file) ? open(file, OptionalInt.empty()) : Optional.empty();
        if (found.isPresent()) {
            if (found.get().filesDigest().equals(input.files().digest())) {
                judge(found.get().faults(), found.get().packageNames().isEmpty());
                return warned(found.get());
            }
            log.info(Printable.line("Rebuilding " + file + ": the catalog has changed"));
        }
        Path draft = draftIn(directory);
        unchecked(() -> removeAbandonedDrafts(Files.createDirectories(directory)));
        try (FileChannel channel = unchecked(() -> FileChannel.open(draft, CREATE_NEW, READ, WRITE))) {
            CatalogIndex index = build(input, new IndexFile(channel));
            // No fsync: after a crash, the checksum tells whether the file is whole.
            unchecked(() -> Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE));
            return index;
        } finally {
            unchecked(() -> Files.deleteIfExists(draft));
        }
    }

    private Optional<CatalogIndex> open(Path file, OptionalInt vouchedBundleCount) {
        try {
            return Optional.of(IndexFile.open(file, vouchedBundleCount));
        } catch (IOException e) {
            log.warn(Printable.line("Rebuilding " + file + ": " + Printable.reason(e)));
            return Optional.empty();
        }
    }

    /** The file loses its name at once, so nothing is left behind however the process ends. */
    private CatalogIndex buildTemporary(CatalogInput input) throws IOException {
        Path draft = draftIn(temporaryDirectory);
        try (FileChannel channel = unchecked(() -> FileChannel.open(draft, CREATE_NEW, READ, WRITE, DELETE_ON_CLOSE))) {
            return build(input, new IndexFile(channel));
        }
    }

    private CatalogIndex build(CatalogInput input, IndexStore store) throws IOException {
        LoadedCatalog catalog = input.format().load(input.files(), store, new ProgressLog());
        judge(catalog.faults(), catalog.packages().isEmpty());
        return warned(IndexWriter.write(catalog, store));
    }

    private void judge(List<CatalogFault> faults, boolean nothingLeft) throws IOException {
        Optional<CatalogFault> malformed =
                faults.stream().filter(CatalogFault::malformed).findFirst();
        if (malformed.isPresent()) {
            throw new IOException(malformed.get().toString());
        }
        if (!faults.isEmpty() && (strict || nothingLeft)) {
            String more = faults.size() == 1 ? "" : " (the first of " + faults.size() + " faults)";
            throw new IOException(faults.getFirst() + more);
        }
    }

    private CatalogIndex warned(CatalogIndex index) {
        index.faults().forEach(fault -> log.warn("Left out: " + fault));
        return index;
    }

    /** A process that was killed while it wrote has left its draft. */
    private Path removeAbandonedDrafts(Path directory) throws IOException {
        Instant cutOff = clock.instant().minus(ABANDONED_AFTER);
        try (DirectoryStream<Path> drafts = Files.newDirectoryStream(directory, FILE_NAME + ".*" + DRAFT_SUFFIX)) {
            for (Path draft : drafts) {
                if (draft.toFile().lastModified() < cutOff.toEpochMilli()) {
                    Files.deleteIfExists(draft);
                }
            }
        }
        return directory;
    }

    private static Path draftIn(Path directory) {
        return directory.resolve(
                FILE_NAME + "." + Long.toHexString(ThreadLocalRandom.current().nextLong()) + DRAFT_SUFFIX);
    }

    private static String cannotWrite(Path directory, UncheckedIOException failure) {
        String reason = failure.getCause() == null ? failure.toString() : Printable.reason(failure.getCause());
        return Printable.line("Cannot write the index to " + directory + ": " + reason);
    }

    private interface FileOperation<T> {
        T run() throws IOException;
    }

    /** Sets a failure to store the index apart from a failure to read the catalog. */
    private static <T> T unchecked(FileOperation<T> operation) {
        try {
            return operation.run();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private final class ProgressLog implements LoadProgress {
        private Instant due = clock.instant().plus(PROGRESS_INTERVAL);

        @Override
        public void advanced(long bytesRead, long totalBytes) {
            Instant now = clock.instant();
            if (now.isAfter(due)) {
                due = now.plus(PROGRESS_INTERVAL);
                log.info("Loading the catalog: " + (bytesRead >> 20) + " of " + (totalBytes >> 20) + " MiB read");
            }
        }
    }
}
