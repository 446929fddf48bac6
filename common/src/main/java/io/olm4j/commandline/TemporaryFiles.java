package io.olm4j.commandline;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Temporary files in the folder that {@code TMPDIR} names, which Java itself does not look at. */
public final class TemporaryFiles {
    private TemporaryFiles() {}

    public static Path newFolder() throws IOException {
        return Files.createTempDirectory(root(), "olm4j");
    }

    public static Path newFile() throws IOException {
        return Files.createTempFile(root(), "olm4j", null);
    }

    public static Path root() {
        String named = System.getenv().getOrDefault("TMPDIR", "");
        return Path.of(named.isEmpty() ? System.getProperty("java.io.tmpdir") : named);
    }
}
