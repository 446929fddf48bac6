package io.olm4j.image;

import io.olm4j.image.ImagePathEntry.Folder;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * An image's file system, built in memory layer by layer. Links and {@code ..} are resolved here, as inside a
 * container, where nothing is above the root. What comes out is plain files under plain names, so no path of a layer
 * ever reaches the real file system.
 */
final class FileTree {
    private static final String WHITEOUT = ".wh.";
    private static final String OPAQUE_WHITEOUT = ".wh..wh..opq";
    private static final int MAX_LINKS = 40;
    private static final int MAX_DEPTH = 128;

    private final Folder root = new Folder();
    private final ImageLimits limits;
    private final ImageBudget impliedFolders;

    FileTree(ImageLimits limits) {
        this.limits = limits;
        this.impliedFolders = new ImageBudget(limits);
    }

    void apply(List<Layer.Entry> layer) throws ImageException {
        // Whiteouts go first, because they hide only what lower layers hold.
        for (Layer.Entry entry : layer) {
            List<String> path = names(entry.path());
            if (isWhiteout(path) && find(parent(path), false) instanceof Folder folder) {
                if (path.getLast().equals(OPAQUE_WHITEOUT)) {
                    folder.children.clear();
                } else {
                    folder.children.remove(path.getLast().substring(WHITEOUT.length()));
                }
            }
        }
        for (Layer.Entry entry : layer) {
            List<String> path = names(entry.path());
            if (!path.isEmpty() && !isWhiteout(path)) {
                add(path, entry.node());
            }
        }
    }

    /** The files under a folder by relative path, with links followed; none if there is no such folder. */
    SortedMap<String, ImagePathEntry.File> filesUnder(String folder) throws ImageException {
        SortedMap<String, ImagePathEntry.File> files = new TreeMap<>();
        if (find(folder, false) instanceof Folder start) {
            collect(folder + "/", "", start, new Walk(files, new HashSet<>(), new ImageBudget(limits)));
        }
        return files;
    }

    /** Cleans a path as text, the way that runtimes treat the names in a layer. */
    static List<String> names(String path) {
        List<String> names = new ArrayList<>();
        for (String name : path.split("/", -1)) {
            if (name.equals("..") && !names.isEmpty()) {
                names.removeLast();
            } else if (!name.isEmpty() && !name.equals(".") && !name.equals("..")) {
                names.add(name);
            }
        }
        return names;
    }

    private record Walk(SortedMap<String, ImagePathEntry.File> files, Set<Folder> ancestors, ImageBudget budget) {}

    private void collect(String base, String prefix, Folder folder, Walk walk) throws ImageException {
        if (!walk.ancestors().add(folder)) {
            return;
        }
        if (walk.ancestors().size() > MAX_DEPTH) {
            throw ImageException.tooLarge("its folders nest deeper than the limit of " + MAX_DEPTH);
        }
        for (Map.Entry<String, ImagePathEntry> child : folder.children.entrySet()) {
            String path = prefix + child.getKey();
            walk.budget().spendEntry(path.length());
            ImagePathEntry node = child.getValue() instanceof ImagePathEntry.SymbolicLink
                    ? find(base + path, false)
                    : child.getValue();
            if (node instanceof ImagePathEntry.File file) {
                walk.budget().spendBytes(file.size());
                walk.files().put(path, file);
            } else if (node instanceof Folder inner) {
                collect(base, path + "/", inner, walk);
            }
        }
        walk.ancestors().remove(folder);
    }

    private void add(List<String> path, ImagePathEntry given) throws ImageException {
        ImagePathEntry node = given instanceof ImagePathEntry.HardLink link ? linked(link) : given;
        if (!(find(parent(path), true) instanceof Folder folder)) {
            throw ImageException.invalid("a layer puts " + String.join("/", path) + " under something not a folder");
        }
        if (!(node instanceof Folder && folder.children.get(path.getLast()) instanceof Folder)) {
            folder.children.put(path.getLast(), node);
        }
    }

    private ImagePathEntry linked(ImagePathEntry.HardLink link) throws ImageException {
        List<String> path = names(link.target());
        ImagePathEntry target = !path.isEmpty() && find(parent(path), false) instanceof Folder folder
                ? folder.children.get(path.getLast())
                : null;
        if (target == null || target instanceof Folder) {
            throw ImageException.invalid("a layer has a hard link to " + link.target() + ", which is no file in it");
        }
        return target;
    }

    /** What the path leads to; null if that is nothing or a loop. With {@code create}, missing folders are made. */
    private @Nullable ImagePathEntry find(String path, boolean create) throws ImageException {
        Deque<String> ahead = new ArrayDeque<>(List.of(path.split("/", -1)));
        Deque<Folder> trail = new ArrayDeque<>(List.of(root));
        int links = 0;
        while (!ahead.isEmpty() && links <= MAX_LINKS) {
            String name = ahead.removeFirst();
            if (name.equals("..") && trail.size() > 1) {
                trail.removeLast();
            }
            if (name.isEmpty() || name.equals(".") || name.equals("..")) {
                continue;
            }
            ImagePathEntry node = child(trail.getLast(), name, create);
            if (node instanceof Folder folder) {
                trail.addLast(folder);
            } else if (node instanceof ImagePathEntry.SymbolicLink link) {
                links++;
                List.of(link.target().split("/", -1)).reversed().forEach(ahead::addFirst);
                trail = link.target().startsWith("/") ? new ArrayDeque<>(List.of(root)) : trail;
            } else {
                return ahead.isEmpty() ? node : null;
            }
        }
        return links > MAX_LINKS ? null : trail.getLast();
    }

    private @Nullable ImagePathEntry child(Folder folder, String name, boolean create) throws ImageException {
        if (create && !folder.children.containsKey(name)) {
            impliedFolders.spendEntry(name.length());
            folder.children.put(name, new Folder());
        }
        return folder.children.get(name);
    }

    private static boolean isWhiteout(List<String> path) {
        return !path.isEmpty() && path.getLast().startsWith(WHITEOUT);
    }

    private static String parent(List<String> path) {
        return String.join("/", path.subList(0, path.size() - 1));
    }
}
