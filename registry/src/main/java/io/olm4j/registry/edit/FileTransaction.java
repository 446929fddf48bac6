package io.olm4j.registry.edit;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.commons.io.function.Uncheck;

/** Replaces files together or not at all, under the locks of their folders. A signal leaves nothing behind. */
final class FileTransaction implements Closeable {
    /** A name that begins with two dots is no catalog file. */
    private static final String DRAFT_PREFIX = "..olm4j-draft-";

    private final Map<Path, FolderLock> locks = new LinkedHashMap<>();
    private final Map<Path, Path> drafts = new LinkedHashMap<>();
    private final Thread onSignal = new Thread(() -> Uncheck.run(this::end));
    private boolean ended;

    FileTransaction() {
        Runtime.getRuntime().addShutdownHook(onSignal);
    }

    /** Drafts that are found under the lock are those of a process that was killed. */
    void lock(Path folder) throws IOException {
        Path real = folder.toRealPath();
        if (locks.containsKey(real)) {
            return;
        }
        FolderLock lock = FolderLock.take(real);
        synchronized (this) {
            locks.put(real, lock);
        }
        try (DirectoryStream<Path> abandoned = Files.newDirectoryStream(real, DRAFT_PREFIX + "*")) {
            for (Path draft : abandoned) {
                Files.delete(draft);
            }
        }
    }

    /** A file that is left with nothing is deleted. */
    void commit(List<CatalogText> files) throws IOException {
        SortedMap<Path, CatalogText> targets = new TreeMap<>();
        for (CatalogText file : files) {
            targets.put(
                    Files.exists(file.path())
                            ? file.path().toRealPath()
                            : file.path().toAbsolutePath(),
                    file);
        }
        for (Map.Entry<Path, CatalogText> target : targets.entrySet()) {
            lock(Files.createDirectories(target.getKey().resolveSibling("")));
            if (!Arrays.equals(
                    Files.exists(target.getKey()) ? Files.readAllBytes(target.getKey()) : new byte[0],
                    target.getValue().original())) {
                throw new IOException(target.getValue().path()
                        + ": something else has changed it meanwhile, so nothing was written; try again");
            }
            writeDraft(target.getKey(), target.getValue().bytes());
        }
        synchronized (this) {
            requireAlive();
            for (Map.Entry<Path, CatalogText> target : targets.entrySet()) {
                Files.move(
                        requireNonNull(drafts.get(target.getKey())), target.getKey(), StandardCopyOption.ATOMIC_MOVE);
                if (target.getValue().text().isBlank()
                        && !Files.isSymbolicLink(target.getValue().path())) {
                    Files.delete(target.getKey());
                }
            }
        }
    }

    @Override
    public void close() throws IOException {
        end();
        try {
            Runtime.getRuntime().removeShutdownHook(onSignal);
        } catch (IllegalStateException _) {
            // The process is ending already, and the hook finds nothing left to do.
        }
    }

    /** A copy has the mode and the extended attributes of its original, and its owner where the user may give that. */
    private synchronized void writeDraft(Path target, byte[] content) throws IOException {
        requireAlive();
        Path draft = target.resolveSibling(DRAFT_PREFIX + target.getFileName());
        drafts.put(target, draft);
        if (Files.exists(target)) {
            Files.copy(target, draft, StandardCopyOption.COPY_ATTRIBUTES);
        }
        Files.write(
                draft,
                content,
                StandardOpenOption.CREATE,
                StandardOpenOption.TRUNCATE_EXISTING,
                StandardOpenOption.DSYNC);
    }

    private synchronized void end() throws IOException {
        ended = true;
        for (Path draft : drafts.values()) {
            Files.deleteIfExists(draft);
        }
        drafts.clear();
        for (FolderLock lock : locks.values()) {
            lock.close();
        }
    }

    private void requireAlive() throws InterruptedIOException {
        if (ended) {
            throw new InterruptedIOException("interrupted, so nothing was written");
        }
    }
}
