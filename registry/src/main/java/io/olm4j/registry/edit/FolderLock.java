package io.olm4j.registry.edit;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;

/** Keeps other edits out of a folder. Its file is empty, which every reader of catalogs takes, and goes with it. */
final class FolderLock implements Closeable {
    private static final String FILE_NAME = "..olm4j-lock";

    private final Path file;
    private final List<FileChannel> channels;

    private FolderLock(Path file, List<FileChannel> channels) {
        this.file = file;
        this.channels = channels;
    }

    /** Waits for its turn. The system frees the lock of a process that is killed. */
    static FolderLock take(Path folder) throws IOException {
        Path file = folder.resolve(FILE_NAME);
        while (true) {
            FileChannel held = open(file);
            var _ = held.lock();
            // Its last holder may have deleted it meanwhile. Java tells that two channels have one file only in this
            // way.
            FileChannel named = open(file);
            try {
                var _ = named.tryLock();
            } catch (OverlappingFileLockException sameFile) {
                return new FolderLock(file, List.of(held, named));
            }
            named.close();
            held.close();
        }
    }

    @Override
    public synchronized void close() throws IOException {
        if (channels.getFirst().isOpen()) {
            Files.deleteIfExists(file);
            for (FileChannel channel : channels) {
                channel.close();
            }
        }
    }

    private static FileChannel open(Path file) throws IOException {
        return FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    }
}
