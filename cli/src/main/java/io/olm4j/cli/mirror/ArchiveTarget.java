package io.olm4j.cli.mirror;

import static io.olm4j.json.JsonTrees.object;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.commandline.Parallel;
import io.olm4j.image.BlobContent;
import io.olm4j.image.Descriptor;
import io.olm4j.image.Digests;
import io.olm4j.image.ImageException;
import io.olm4j.image.ImageReference;
import io.olm4j.image.StoredManifest;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.apache.commons.compress.archivers.zip.ZipEncodingHelper;

/**
 * Writes a tar in the OCI image layout, with the catalog beside it. Every size is known beforehand, so blobs are written
 * in parallel, each at its place in the file, and a run that resumes finds them there.
 */
record ArchiveTarget(Path file) {
    static final String CATALOG = "catalog.json";
    static final String INDEX = "index.json";
    static final String REFERENCE_NAME = "org.opencontainers.image.ref.name";

    private static final int BLOCK = 512;

    private record Placed(Descriptor blob, ImageReference holder, long offset) {}

    static String pathOf(String digest) {
        return "blobs/" + digest.replace(':', '/');
    }

    /** The file gets its name only once it is whole. */
    void write(CopyPlan plan, ImageSource source, Path catalog, CopyTally tally)
            throws IOException, InterruptedException {
        Path partial = file.resolveSibling(file.getFileName() + ".partial");
        try (FileChannel tar = FileChannel.open(partial, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
                FileLock lock = tar.tryLock()) {
            if (lock == null) {
                throw new IOException(partial + ": another run is writing it");
            }
            List<Placed> blobs = new ArrayList<>();
            long end = 0;
            for (Map.Entry<Descriptor, List<ImageReference>> blob : plan.blobs().entrySet()) {
                blobs.add(new Placed(blob.getKey(), blob.getValue().getFirst(), end));
                end += BLOCK + padded(blob.getKey().size());
            }
            try (FileChannel earlier = FileChannel.open(partial)) {
                Parallel.map(blobs, placed -> {
                    boolean present = isThere(earlier, placed);
                    tally.add(
                            present ? placed.blob() : source.retrying(placed.holder(), () -> copy(tar, placed, source)),
                            present);
                    return placed;
                });
                writeEnding(tar, end, plan, catalog);
                Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
            }
        }
    }

    private static void writeEnding(FileChannel tar, long start, CopyPlan plan, Path catalog) throws IOException {
        Map<String, byte[]> files = new TreeMap<>();
        List<ObjectNode> named = new ArrayList<>();
        for (PlannedManifest planned : plan.manifests()) {
            files.put(
                    pathOf(planned.manifest().descriptor().digest()),
                    planned.manifest().bytes());
            if (planned.name().tag() != null) {
                named.add(planned.manifest()
                        .descriptor()
                        .tree()
                        .set(
                                "annotations",
                                object(REFERENCE_NAME, planned.name().toString())));
            }
        }
        files.put(
                INDEX,
                object("schemaVersion", 2, "mediaType", StoredManifest.INDEX, "manifests", named)
                        .toString()
                        .getBytes(UTF_8));
        files.put("oci-layout", object("imageLayoutVersion", "1.0.0").toString().getBytes(UTF_8));
        long end = start;
        for (Map.Entry<String, byte[]> small : files.entrySet()) {
            end = writeEntry(tar, end, small.getKey(), small.getValue().length, out -> out.write(small.getValue()));
        }
        end = writeEntry(tar, end, CATALOG, Files.size(catalog), out -> Files.copy(catalog, out));
        new FileRegion(tar, end, 2 * BLOCK).output().write(new byte[2 * BLOCK]);
        tar.truncate(end + 2 * BLOCK).force(false);
    }

    private static Descriptor copy(FileChannel tar, Placed placed, ImageSource source) throws IOException {
        Descriptor blob = placed.blob();
        try {
            writeEntry(
                    tar,
                    placed.offset(),
                    pathOf(blob.digest()),
                    blob.size(),
                    out -> Digests.verify(blob.digest(), source.blob(placed.holder(), blob), out));
            return blob;
        } catch (ImageException e) {
            throw e.about(placed.holder());
        }
    }

    /** The header goes in last, and the content is checked anyway, since a run with other images has other places. */
    private static boolean isThere(FileChannel tar, Placed placed) throws IOException {
        ByteArrayOutputStream found = new ByteArrayOutputStream();
        new FileRegion(tar, placed.offset(), BLOCK).writeTo(found);
        return Arrays.equals(
                        found.toByteArray(),
                        header(pathOf(placed.blob().digest()), placed.blob().size()))
                && Digests.sha256Of(new FileRegion(
                                tar, placed.offset() + BLOCK, placed.blob().size()))
                        .equals(placed.blob().digest());
    }

    /** Returns where the next entry begins. */
    private static long writeEntry(FileChannel tar, long offset, String name, long size, BlobContent content)
            throws IOException {
        byte[] header = header(name, size);
        content.writeTo(new FileRegion(tar, offset + BLOCK, size).output());
        new FileRegion(tar, offset + BLOCK + size, BLOCK).output().write(new byte[(int) (padded(size) - size)]);
        new FileRegion(tar, offset, BLOCK).output().write(header);
        return offset + BLOCK + padded(size);
    }

    private static byte[] header(String name, long size) throws IOException {
        if (name.length() >= TarConstants.NAMELEN) {
            throw new IOException(name + ": a tar takes only SHA-256 digests");
        }
        TarArchiveEntry entry = new TarArchiveEntry(name);
        entry.setSize(size);
        entry.setModTime(0);
        byte[] header = new byte[BLOCK];
        entry.writeEntryHeader(header, ZipEncodingHelper.getZipEncoding(UTF_8), true);
        return header;
    }

    private static long padded(long size) {
        return Math.ceilDiv(size, BLOCK) * BLOCK;
    }
}
