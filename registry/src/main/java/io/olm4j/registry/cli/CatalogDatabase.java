package io.olm4j.registry.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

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
}
