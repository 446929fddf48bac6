package io.olm4j.registry.render;

import com.fasterxml.jackson.databind.JsonNode;
import io.olm4j.commandline.TemporaryFiles;
import io.olm4j.document.Printable;
import io.olm4j.registry.fbc.DocumentFields;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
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
    private long memoryLeft = MEMORY_BEFORE_SPILLING;
    private @Nullable FileChannel overflow;

    /** It keeps all but the first megabytes in a temporary file. */
    public CatalogWriter(OutputFormat format) {
        this.format = format;
    }

    public void add(JsonNode document) throws IOException {
        DocumentFields fields = DocumentFields.of(document);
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

    /** Gives each package a folder with one file. What belongs to none goes to the top. */
    public void writeTo(Path folder) throws IOException {
        entries.sort(ORDER);
        for (Entry entry : entries) {
            if (entry.packageName().matches("(?s)\\.\\.?|.*[/\\\\\\x00].*")) {
                throw new IOException("the package " + Printable.quote(entry.packageName()) + " cannot name a folder");
            }
        }
        for (Entry entry : entries) {
            Path file =
                    Files.createDirectories(folder.resolve(entry.packageName())).resolve("catalog." + format);
            try (OutputStream out = Files.newOutputStream(file, StandardOpenOption.CREATE, StandardOpenOption.APPEND)) {
                entry.text().writeTo(out);
            }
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
