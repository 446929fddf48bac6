package io.olm4j.registry.cli;

import static io.olm4j.document.Printable.quote;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.olm4j.document.Printable;
import io.olm4j.registry.fbc.CatalogFiles;
import io.olm4j.registry.fbc.CatalogLoader;
import io.olm4j.registry.fbc.Fault;
import io.olm4j.registry.render.CatalogWriter;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.UUID;

/** The file that scripts name with {@code --database}. To opm it is SQLite; here it holds a file-based catalog. */
public final class CatalogDatabase {
    private static final String SQLITE_MAGIC = "SQLite format 3\0";

    private CatalogDatabase() {}

    /** Fails, with the way to convert it, if the path is a SQLite file. */
    public static void requireFileBased(Path path) throws IOException {
        if (!Files.isRegularFile(path) || !Files.isReadable(path)) {
            return;
        }
        try (InputStream in = Files.newInputStream(path)) {
            if (new String(in.readNBytes(SQLITE_MAGIC.length()), ISO_8859_1).equals(SQLITE_MAGIC)) {
                throw sqlite(path.toString());
            }
        }
    }

    static IOException sqlite(String name) {
        return new IOException(name + ": a SQLite catalog; convert it to a file-based catalog with the original opm: "
                + "opm migrate " + name + " ./catalog");
    }

    /** Replaces the file in one step, provided that the named packages are valid in the new catalog. */
    static void replace(Path file, CatalogWriter catalog, Set<String> packages) throws IOException {
        Path target = Files.exists(file) ? file.toRealPath() : file;
        Path draft = target.resolveSibling("." + target.getFileName() + "." + UUID.randomUUID());
        try {
            try (FileChannel out = FileChannel.open(draft, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
                catalog.writeTo(Channels.newOutputStream(out));
                out.force(false);
            }
            requireValid(file, CatalogFiles.of(draft), packages);
            Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
        } catch (FileSystemException e) {
            throw new IOException(file + ": cannot write it: " + Printable.reason(e), e);
        } finally {
            if (Files.exists(draft)) {
                Files.delete(draft);
            }
        }
    }

    private static void requireValid(Path file, CatalogFiles draft, Set<String> packages) throws IOException {
        for (Fault fault : CatalogLoader.load(draft).faults()) {
            if (fault.malformed() || packages.contains(fault.packageName())) {
                throw new IOException(file + ": left unchanged, because it would be invalid: package "
                        + quote(fault.packageName()) + ": " + fault.rule());
            }
        }
    }
}
