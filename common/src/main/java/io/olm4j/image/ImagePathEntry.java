package io.olm4j.image;

import java.util.Map;
import java.util.TreeMap;

/** What a path of an image can be. */
sealed interface ImagePathEntry {
    record File(long size, FileContent content) implements ImagePathEntry {}

    record SymbolicLink(String target) implements ImagePathEntry {}

    /** Occurs only in a layer: in the tree, it becomes what it names. */
    record HardLink(String target) implements ImagePathEntry {}

    /** A device or a pipe, which hides what lower layers have there and is never written. */
    record Special() implements ImagePathEntry {}

    /** Is equal only to itself. */
    final class Folder implements ImagePathEntry {
        final Map<String, ImagePathEntry> children = new TreeMap<>();
    }
}
