package io.olm4j.bundle;

import io.olm4j.image.ImageLimits;
import io.olm4j.image.RemoteImage;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UTFDataFormatException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipException;

/** The files directly in a bundle's {@code manifests} and {@code metadata} folders, less dot-files, in memory. Where the annotations name another folder for the manifests, its files are kept as those of {@code manifests}. */
public final class BundleFiles {
    public static final String MANIFESTS = "manifests/";
    public static final String METADATA = "metadata/";

    static final int MAX_BYTES = 32 << 20;
    static final int MAX_FILES = 2_000;

    private static final List<String> FOLDERS = List.of(MANIFESTS, METADATA);
    private static final String ARCHIVE_FORMAT = "olm4j-bundle/1";

    private final String source;
    private final SortedMap<String, byte[]> files = new TreeMap<>();
    private int size;

    private BundleFiles(String source) {
        this.source = source;
    }

    /** Whether a folder is laid out as a bundle. */
    public static boolean isBundle(Path root) throws IOException {
        return Files.isDirectory(root.resolve(METADATA))
                && Files.isDirectory(metadataOf(root).manifestsIn(root));
    }

    public static BundleFiles ofFolder(Path root) throws IOException {
        BundleFiles bundle = metadataOf(root);
        bundle.addAll(MANIFESTS, root, bundle.manifestsIn(root));
        return bundle;
    }

    /** Downloads the image's layers, without writing to disk. */
    public static BundleFiles ofImage(RemoteImage image) throws IOException {
        BundleFiles usual = of(image.reference().toString(), image.read(FOLDERS, MAX_BYTES, ImageLimits.BUNDLE));
        String named = usual.namedManifestsFolder();
        if (named.equals(MANIFESTS)) {
            return usual;
        }
        Map<String, byte[]> files = new HashMap<>();
        image.read(List.of(named), MAX_BYTES, ImageLimits.BUNDLE)
                .forEach((path, content) -> files.put(MANIFESTS + path.substring(named.length()), content));
        if (files.isEmpty()) {
            return usual;
        }
        files.putAll(usual.files.tailMap(METADATA));
        return of(usual.source, files);
    }

    /** Takes files by their paths, such as {@code manifests/csv.yaml}, without copying them. */
    public static BundleFiles of(String source, Map<String, byte[]> files) throws BundleException {
        BundleFiles bundle = new BundleFiles(source);
        for (Map.Entry<String, byte[]> file : files.entrySet()) {
            if (belongs(file.getKey())) {
                bundle.reserve(file.getKey(), file.getValue().length);
                bundle.files.put(file.getKey(), file.getValue());
            }
        }
        return bundle;
    }

    /** Reads what {@link #writeArchive} wrote, checksum included, and closes the stream. */
    public static BundleFiles ofArchive(InputStream archive, String source) throws IOException {
        BundleFiles bundle = new BundleFiles(source);
        try (DataInputStream in = new DataInputStream(new GZIPInputStream(archive))) {
            if (!in.readUTF().equals(ARCHIVE_FORMAT)) {
                throw new ZipException("unknown format");
            }
            while (in.readBoolean()) {
                String path = in.readUTF();
                int length = in.readInt();
                if (length < 0 || !belongs(path) || bundle.files.containsKey(path)) {
                    throw new ZipException("unexpected entry");
                }
                bundle.reserve(path, length);
                bundle.files.put(path, in.readNBytes(length));
            }
            // Reading up to the end is what checks the checksum.
            if (in.read() >= 0) {
                throw new ZipException("data after its end");
            }
        } catch (ZipException | EOFException | UTFDataFormatException e) {
            throw new BundleException(source + ": the bundle archive is damaged or cut short");
        }
        return bundle;
    }

    /** Writes one compressed stream, the same for the same files, and closes the target. */
    public void writeArchive(OutputStream target) throws IOException {
        try (DataOutputStream out = new DataOutputStream(new GZIPOutputStream(target, 1 << 16))) {
            out.writeUTF(ARCHIVE_FORMAT);
            for (Map.Entry<String, byte[]> file : files.entrySet()) {
                out.writeBoolean(true);
                out.writeUTF(file.getKey());
                out.writeInt(file.getValue().length);
                out.write(file.getValue());
            }
            out.writeBoolean(false);
        }
    }

    /** The folder or image, for messages. */
    public String source() {
        return source;
    }

    /** The files by path, in order. */
    public SortedMap<String, byte[]> files() {
        return Collections.unmodifiableSortedMap(files);
    }

    private static BundleFiles metadataOf(Path root) throws IOException {
        BundleFiles bundle = new BundleFiles(root.toString());
        bundle.addAll(METADATA, root, root.resolve(METADATA));
        return bundle;
    }

    /** opm passes over the annotation, so one that names no folder is no fault. */
    private Path manifestsIn(Path root) {
        Path named = root.resolve(namedManifestsFolder());
        return Files.isDirectory(named) ? named : root.resolve(MANIFESTS);
    }

    /** A folder inside the bundle, with a slash at its end. */
    private String namedManifestsFolder() {
        List<String> names = Stream.of(BundleMetadata.annotationsIn(files.tailMap(METADATA))
                        .getOrDefault(Bundle.MANIFESTS_FOLDER, "")
                        .strip()
                        .split("/", -1))
                .filter(name -> !name.isEmpty() && !name.equals("."))
                .toList();
        boolean plain = !names.isEmpty() && names.stream().allMatch(name -> name.matches("\\w[\\w .+-]*"));
        return plain ? String.join("/", names) + "/" : MANIFESTS;
    }

    private void addAll(String keptAs, Path root, Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            throw new BundleException(root + ": not a bundle, since it has no folder " + keptAs);
        }
        try (Stream<Path> listing = Files.list(folder)) {
            for (Path file : listing.filter(Files::isRegularFile).toList()) {
                add(keptAs + file.getFileName(), file);
            }
        }
    }

    private void add(String path, Path file) throws IOException {
        if (!belongs(path)) {
            return;
        }
        int length = (int) Math.min(Files.size(file), MAX_BYTES + 1L);
        reserve(path, length);
        try (InputStream in = Files.newInputStream(file)) {
            files.put(path, in.readNBytes(length));
        }
    }

    private void reserve(String path, int length) throws BundleException {
        if (files.size() >= MAX_FILES) {
            throw new BundleException(source + ": the bundle has more than the limit of " + MAX_FILES + " files");
        }
        if (length > MAX_BYTES - size) {
            throw new BundleException(
                    source + ": " + path + " takes the bundle past the limit of " + (MAX_BYTES >> 20) + " MiB");
        }
        size += length;
    }

    private static boolean belongs(String path) {
        int name = path.lastIndexOf('/') + 1;
        return FOLDERS.contains(path.substring(0, name)) && !path.startsWith(".", name);
    }
}
