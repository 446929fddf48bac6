package io.olm4j.registry.render;

import com.fasterxml.jackson.databind.JsonNode;
import io.olm4j.commandline.TemporaryFiles;
import io.olm4j.registry.fbc.Fields;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects documents in any order, and writes them package by package: itself, its channels, its bundles, the rest. */
public final class CatalogWriter implements Closeable {
    private static final long MEMORY_BEFORE_SPILLING = 16 << 20;
    private static final Comparator<Entry> ORDER = Comparator.comparing(
                    (Entry entry) -> entry.packageName().isEmpty())
            .thenComparing(Entry::packageName)
            .thenComparing(Entry::section)
            .thenComparing(Entry::name);

    private enum Section {
        PACKAGE,
        CHANNELS,
        BUNDLES,
        CUSTOM,
        DEPRECATIONS
    }

    @FunctionalInterface
    private interface Text {
        void writeTo(OutputStream out) throws IOException;
    }

    private record Entry(String packageName, Section section, String name, Text text) {}

    private final OutputFormat format;
    private final List<Entry> entries = new ArrayList<>();
    private long memoryLeft;
    private @Nullable FileChannel overflow;

    private CatalogWriter(OutputFormat format, long memory) {
        this.format = format;
        this.memoryLeft = memory;
    }

    /** A writer that keeps all but the first megabytes in a temporary file. */
    public static CatalogWriter spilling(OutputFormat format) {
        return new CatalogWriter(format, MEMORY_BEFORE_SPILLING);
    }

    /** A writer that needs no writable folder. */
    public static CatalogWriter inMemory(OutputFormat format) {
        return new CatalogWriter(format, Long.MAX_VALUE);
    }

    public void add(JsonNode document) throws IOException {
        Fields fields = Fields.of(document);
        String schema = fields.text("schema");
        String name = fields.text("name");
        String owner = fields.text("package");
        Text text = keep(format.write(document));
        entries.add(
                switch (schema) {
                    case "olm.package" -> new Entry(name, Section.PACKAGE, name, text);
                    case "olm.channel" -> new Entry(owner, Section.CHANNELS, name, text);
                    case "olm.bundle" -> new Entry(owner, Section.BUNDLES, name, text);
                    case "olm.deprecations" -> new Entry(owner, Section.DEPRECATIONS, "", text);
                    default -> new Entry(owner, Section.CUSTOM, owner.isEmpty() ? "" : schema, text);
                });
    }

    public void writeTo(OutputStream out) throws IOException {
        entries.sort(ORDER);
        for (Entry entry : entries) {
            entry.text().writeTo(out);
        }
    }

    @Override
    public void close() throws IOException {
        if (overflow != null) {
            overflow.close();
        }
    }

    private Text keep(byte[] bytes) throws IOException {
        if (bytes.length <= memoryLeft) {
            memoryLeft -= bytes.length;
            return out -> out.write(bytes);
        }
        FileChannel file = overflow();
        long start = file.position();
        Channels.newOutputStream(file).write(bytes);
        long end = file.position();
        return out -> {
            WritableByteChannel target = Channels.newChannel(out);
            long position = start;
            while (position < end) {
                position += file.transferTo(position, end - position, target);
            }
        };
    }

    private FileChannel overflow() throws IOException {
        if (overflow == null) {
            overflow = FileChannel.open(
                    TemporaryFiles.newFile(),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
        }
        return overflow;
    }
}
