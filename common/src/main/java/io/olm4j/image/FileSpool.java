package io.olm4j.image;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** Keeps files one after another in a temporary file, which is gone once it is closed. */
final class FileSpool implements FileContent.Store, Closeable {
    private final FileChannel file;

    FileSpool(Path folder) throws IOException {
        file = FileChannel.open(
                Files.createTempFile(folder, ".layers", null),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
    }

    @Override
    public FileContent keep(String path, long size, InputStream bytes) throws IOException {
        long start = file.position();
        long end = start + bytes.transferTo(Channels.newOutputStream(file));
        return out -> {
            WritableByteChannel target = Channels.newChannel(out);
            long position = start;
            while (position < end) {
                position += file.transferTo(position, end - position, target);
            }
        };
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
