package io.olm4j.registry.index;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.olm4j.document.Printable;
import io.olm4j.naming.Hashes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/**
 * A note beside an index, which says that it was found whole and current while it and the catalog's files were exactly
 * as the file system now describes them. That includes each file's change time, which no program can set back. A start
 * that finds the note true reads neither the catalog nor the index. Any other start reads both.
 *
 * @param state a hash of that description
 * @param settled whether any further change to a file would show in it
 */
record IndexStamp(String state, boolean settled) {
    static final String FILE_NAME = "olm4j.stamp";

    /** A change within one tick of the file system's clock leaves the time as it is. */
    private static final Duration FINE_TICK = Duration.ofMillis(20);

    private static final Duration COARSE_TICK = Duration.ofSeconds(2);

    /** To be taken before the files are read. */
    static IndexStamp of(List<Path> files, Instant now) throws IOException {
        boolean settled = !files.isEmpty();
        StringBuilder description = new StringBuilder();
        for (Path file : files) {
            Instant changed = describe(file, description);
            settled &= changed.plus(changed.equals(changed.truncatedTo(ChronoUnit.SECONDS)) ? COARSE_TICK : FINE_TICK)
                    .isBefore(now);
        }
        return new IndexStamp(Hashes.sha256(description.toString().getBytes(UTF_8)), settled);
    }

    /** The number of bundles in the index, if the note beside it is true. */
    OptionalInt vouchesFor(Path index) {
        try {
            String note = Files.readString(index.resolveSibling(FILE_NAME));
            String expected = text(index);
            return note.startsWith(expected) && note.endsWith("\n")
                    ? OptionalInt.of(
                            Integer.parseInt(note.substring(expected.length()).strip()))
                    : OptionalInt.empty();
        } catch (IOException | NumberFormatException _) {
            return OptionalInt.empty();
        }
    }

    /** A catalog with faults gets no note, since each start must tell of them. */
    void leaveBeside(Path index, CatalogIndex checked, LoadLog log) {
        try {
            if (settled && checked.faults().isEmpty() && Files.isWritable(index.resolveSibling("."))) {
                Files.writeString(index.resolveSibling(FILE_NAME), text(index) + checked.bundleCount() + "\n");
            }
        } catch (IOException e) {
            log.info("The next start will check the index again, since no note can be left: " + Printable.reason(e));
        }
    }

    private String text(Path index) throws IOException {
        StringBuilder text = new StringBuilder(state).append('\n');
        describe(index, text);
        return text.toString();
    }

    /** Returns its change time. */
    private static Instant describe(Path file, StringBuilder description) throws IOException {
        Map<String, Object> facts = Files.readAttributes(file, "unix:ino,size,ctime,lastModifiedTime");
        Instant changed = ((FileTime) requireNonNull(facts.get("ctime"))).toInstant();
        description
                .append(file)
                .append('\0')
                .append(facts.get("ino"))
                .append(' ')
                .append(facts.get("size"))
                .append(' ')
                .append(changed.getEpochSecond())
                .append('.')
                .append(changed.getNano())
                .append(' ')
                .append(((FileTime) requireNonNull(facts.get("lastModifiedTime"))).toMillis())
                .append('\n');
        return changed;
    }
}
