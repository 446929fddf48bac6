package io.olm4j.image;

import io.airlift.compress.zstd.ZstdInputStream;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;

/**
 * The entries of one layer, whose digest has been checked.
 *
 * @param spent the budget after this layer
 */
record Layer(List<Entry> entries, ImageBudget spent) {
    /** A path as the archive spells it, and what is there. */
    record Entry(String path, ImagePathEntry node) {}

    private static final int MAX_HEADER_BYTES = 1 << 20;
    private static final int MAX_PATH_LENGTH = 4096;

    static Layer read(Descriptor descriptor, InputStream blob, FileContent.Store store, ImageBudget before)
            throws IOException {
        ImageBudget budget = before.copy();
        // A layer that is too large even compressed is refused unread.
        before.copy().spendBytes(descriptor.size());
        MessageDigest hasher = Digests.hasherFor(descriptor.digest());
        InputStream hashed = new MeteredStream(
                new DigestInputStream(blob, hasher), descriptor.size(), "a layer is larger than its manifest says");
        List<Entry> entries;
        try (InputStream archive = decompress(new BufferedInputStream(hashed, 1 << 16))) {
            entries = entries(archive, store, budget);
        } catch (ImageException | InterruptedIOException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            // The zstd and tar readers report some malformed input unchecked.
            throw new ImageException(
                    ImageException.Kind.INVALID,
                    "cannot unpack layer " + descriptor.digest() + ": " + (e.getMessage() == null ? e : e.getMessage()),
                    e);
        }
        hashed.transferTo(OutputStream.nullOutputStream());
        Digests.verify(descriptor.digest(), hasher);
        return new Layer(entries, budget);
    }

    /** Goes by the first bytes, as container runtimes do, because tools mislabel layers. */
    private static InputStream decompress(BufferedInputStream blob) throws IOException {
        blob.mark(4);
        byte[] magic = blob.readNBytes(4);
        blob.reset();
        if (GzipCompressorInputStream.matches(magic, magic.length)) {
            return GzipCompressorInputStream.builder()
                    .setInputStream(blob)
                    .setDecompressConcatenated(true)
                    .get();
        }
        return ZstdFrames.isMagic(magic) ? new ZstdInputStream(new ZstdFrames(blob)) : blob;
    }

    private static List<Entry> entries(InputStream archive, FileContent.Store store, ImageBudget budget)
            throws IOException {
        MeteredStream metered = new MeteredStream(archive, 0, "a layer has a file header of more than 1 MiB");
        TarArchiveInputStream tar = new TarArchiveInputStream(metered, "UTF-8");
        List<Entry> entries = new ArrayList<>();
        while (true) {
            long start = metered.total();
            metered.allow(MAX_HEADER_BYTES);
            TarArchiveEntry header = tar.getNextEntry();
            if (header == null) {
                return entries;
            }
            String path = header.getName();
            int nameLength = path.length() + header.getLinkName().length();
            if (nameLength > MAX_PATH_LENGTH) {
                throw ImageException.tooLarge("a layer has a path of more than " + MAX_PATH_LENGTH + " characters");
            }
            budget.spendEntry(nameLength);
            budget.spendBytes(metered.total() - start);
            budget.spendBytes(header.getRealSize());
            metered.allow(header.getRealSize() + MAX_HEADER_BYTES);
            entries.add(new Entry(path, node(header, tar, store)));
            tar.transferTo(OutputStream.nullOutputStream());
        }
    }

    private static ImagePathEntry node(TarArchiveEntry header, InputStream bytes, FileContent.Store store)
            throws IOException {
        if (header.isSymbolicLink()) {
            return new ImagePathEntry.SymbolicLink(header.getLinkName());
        }
        if (header.isLink()) {
            return new ImagePathEntry.HardLink(header.getLinkName());
        }
        if (header.isDirectory()) {
            return new ImagePathEntry.Folder();
        }
        if (header.isCharacterDevice() || header.isBlockDevice() || header.isFIFO()) {
            return new ImagePathEntry.Special();
        }
        return new ImagePathEntry.File(header.getRealSize(), store.keep(header.getName(), header.getRealSize(), bytes));
    }
}
