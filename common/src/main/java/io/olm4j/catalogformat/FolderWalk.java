package io.olm4j.catalogformat;

import io.olm4j.document.Printable;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystemLoopException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the files of a catalog folder, in order of their paths. */
public final class FolderWalk {
    private static final int LARGEST_IGNORE_FILE = 1 << 20;

    private final List<Path> found = new ArrayList<>();
    private final List<String> trail = new ArrayList<>();
    private final Set<Path> above = new HashSet<>();

    private FolderWalk() {}

    public static List<Path> filesUnder(Path root) throws IOException {
        FolderWalk walk = new FolderWalk();
        walk.visit(root, IgnoreRules.NONE);
        return walk.found;
    }

    public static IOException unreadable(Object file, IOException cause) {
        return new IOException(Printable.line(file + ": " + Printable.reason(cause)), cause);
    }

    private void visit(Path directory, IgnoreRules inherited) throws IOException {
        Path real = directory.toRealPath();
        if (!above.add(real)) {
            throw unreadable(directory, new FileSystemLoopException(directory.toString()));
        }
        IgnoreRules rules = withOwnRules(directory.resolve(IgnoreRules.FILE_NAME), inherited);
        for (Path child : children(directory)) {
            String name = child.getFileName().toString();
            // In a mounted ConfigMap, the names that start with two dots hold a second copy of every file.
            if (name.equals(IgnoreRules.FILE_NAME) || name.startsWith("..")) {
                continue;
            }
            trail.add(name);
            boolean ignored = rules.ignores(trail);
            if (Files.isDirectory(child) && !(ignored && Files.isSymbolicLink(child))) {
                visit(child, rules);
            } else if (!ignored) {
                found.add(child);
            }
            trail.removeLast();
        }
        above.remove(real);
    }

    private IgnoreRules withOwnRules(Path file, IgnoreRules inherited) throws IOException {
        try {
            if (!Files.isRegularFile(file)) {
                return inherited;
            }
            if (Files.size(file) > LARGEST_IGNORE_FILE) {
                throw new IOException("larger than the limit of 1 MiB");
            }
            return inherited.with(new String(Files.readAllBytes(file), StandardCharsets.UTF_8), trail.size());
        } catch (IOException e) {
            throw unreadable(file, e);
        }
    }

    private static List<Path> children(Path directory) throws IOException {
        try (Stream<Path> children = Files.list(directory)) {
            return children.sorted().toList();
        } catch (IOException e) {
            throw unreadable(directory, e);
        }
    }
}
