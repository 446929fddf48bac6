package io.olm4j.image;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** An image whose manifest has been read. Its layers are downloaded each time its files are asked for. */
public final class RemoteImage {
    private final Repository repository;
    private final ImageReference reference;
    private final String digest;
    private final Map<String, String> labels;
    private final List<Descriptor> layers;

    RemoteImage(
            Repository repository,
            ImageReference reference,
            String digest,
            Map<String, String> labels,
            List<Descriptor> layers) {
        this.repository = repository;
        this.reference = reference;
        this.digest = digest;
        this.labels = labels;
        this.layers = layers;
    }

    public ImageReference reference() {
        return reference;
    }

    /** The digest that the reference named, which for an image of several platforms is that of the index. */
    public String digest() {
        return digest;
    }

    public Map<String, String> labels() {
        return labels;
    }

    /**
     * Writes the files under one folder of the image ({@code /} for all) into an empty or new folder. Links become
     * copies. Modes, owners, devices and empty folders are left out. Nothing is written until every digest is checked.
     */
    public void unpack(String folder, Path target, ImageLimits limits) throws IOException {
        Path root = Files.createDirectories(target).toAbsolutePath().normalize();
        try (FileSpool spool = new FileSpool(root)) {
            FileTree tree = download(spool, limits);
            for (Map.Entry<String, ImagePathEntry.File> file :
                    tree.filesUnder(folder).entrySet()) {
                Path path = inside(root, file.getKey());
                Files.createDirectories(path.getParent());
                try (OutputStream out = Files.newOutputStream(path, StandardOpenOption.CREATE_NEW)) {
                    file.getValue().content().writeTo(out);
                }
            }
        } catch (ImageException e) {
            throw e.about(reference);
        }
    }

    /**
     * Reads the files under some folders into memory, by their paths from the root, and touches no disk.
     *
     * @param maxBytes the most that those files may hold together
     */
    public SortedMap<String, byte[]> read(List<String> folders, long maxBytes, ImageLimits limits) throws IOException {
        List<String> prefixes = folders.stream().map(RemoteImage::asPrefix).toList();
        ImageLimits memory = new ImageLimits(maxBytes, limits.entries());
        try {
            FileTree tree = download(inMemory(prefixes, new ImageBudget(memory)), limits);
            SortedMap<String, byte[]> files = new TreeMap<>();
            ImageBudget copies = new ImageBudget(memory);
            for (String prefix : prefixes) {
                for (Map.Entry<String, ImagePathEntry.File> file :
                        tree.filesUnder(prefix).entrySet()) {
                    copies.spendBytes(file.getValue().size());
                    ByteArrayOutputStream bytes =
                            new ByteArrayOutputStream((int) file.getValue().size());
                    file.getValue().content().writeTo(bytes);
                    files.put(prefix + file.getKey(), bytes.toByteArray());
                }
            }
            return files;
        } catch (ImageException e) {
            throw e.about(reference);
        }
    }

    private static FileContent.Store inMemory(List<String> prefixes, ImageBudget budget) {
        return (path, size, stream) -> {
            if (prefixes.stream().noneMatch(asPrefix(path)::startsWith)) {
                return out -> {
                    throw ImageException.invalid("a link leads to " + path + ", which is outside " + prefixes);
                };
            }
            budget.spendBytes(size);
            byte[] bytes = stream.readNBytes((int) size);
            return out -> out.write(bytes);
        };
    }

    private FileTree download(FileContent.Store store, ImageLimits limits) throws IOException {
        FileTree tree = new FileTree(limits);
        ImageBudget budget = new ImageBudget(limits);
        for (Descriptor descriptor : layers) {
            ImageBudget before = budget;
            Layer layer = repository.retrying(() -> {
                try (RegistryReply reply = repository.send(repository.request("blobs/" + descriptor.digest()))) {
                    reply.requireSuccess();
                    return Layer.read(descriptor, reply.body(), store, before);
                }
            });
            tree.apply(layer.entries());
            budget = layer.spent();
        }
        return tree;
    }

    private static String asPrefix(String path) {
        List<String> names = FileTree.names(path);
        return names.isEmpty() ? "" : String.join("/", names) + "/";
    }

    /** The tree's names are plain on Unix. On Windows a backslash or a drive letter could still lead outside. */
    private static Path inside(Path root, String relative) throws ImageException {
        try {
            Path path = root.resolve(relative).normalize();
            if (path.startsWith(root)) {
                return path;
            }
            throw ImageException.invalid("the file name " + relative + " leads outside the target folder");
        } catch (InvalidPathException e) {
            throw ImageException.invalid("the file name " + relative + " cannot be used here: " + e.getReason());
        }
    }
}
