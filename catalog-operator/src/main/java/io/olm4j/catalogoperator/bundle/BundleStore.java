package io.olm4j.catalogoperator.bundle;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.catalog.BundleOrigin;
import io.olm4j.catalogoperator.bundle.model.UnpackedBundle;
import io.olm4j.naming.Hashes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jboss.logging.Logger;

/**
 * Bundles on disk, by digest. Each catalog has entries of its own, so that what one namespace's credentials have pulled
 * never serves another. Past its capacity, the entries that were used least recently go.
 */
final class BundleStore {
    private static final Logger LOG = Logger.getLogger(BundleStore.class);
    private static final int CHECKSUM_LENGTH = 64;

    private final Path folder;
    private final long capacity;

    private record Stored(String digest, String json) {}

    BundleStore(Path root, long capacity) {
        this.folder = root.resolve("v1");
        this.capacity = capacity;
    }

    /** Stores the manifests, and returns them with the origin by which they are found again. */
    synchronized UnpackedBundle put(BundleOrigin origin, List<ObjectNode> manifests) throws IOException {
        String json = JsonNodeFactory.instance.arrayNode().addAll(manifests).toString();
        BundleOrigin pinned = origin.withDigest(Hashes.sha256(json.getBytes(UTF_8)));
        Files.createDirectories(folder);
        makeRoom(json.length());
        Files.write(file(pinned), (pinned.digest() + json).getBytes(UTF_8));
        return new UnpackedBundle(pinned, manifests);
    }

    /** The bundle, if the origin pins its image or its content and it is here, undamaged. */
    Optional<UnpackedBundle> get(BundleOrigin origin) {
        return read(origin).map(stored -> UnpackedBundle.parse(origin.withDigest(stored.digest()), stored.json()));
    }

    /** The same as the text of which its digest is the hash. */
    Optional<String> text(BundleOrigin origin) {
        return read(origin).map(Stored::json);
    }

    private synchronized Optional<Stored> read(BundleOrigin origin) {
        try {
            Path file = file(origin);
            String text = Files.readString(file);
            String json = text.substring(Math.min(CHECKSUM_LENGTH, text.length()));
            String digest = Hashes.sha256(json.getBytes(UTF_8));
            if (!text.startsWith(digest) || !origin.accepts(digest)) {
                return Optional.empty();
            }
            Files.setLastModifiedTime(file, FileTime.from(Instant.now()));
            return Optional.of(new Stored(digest, json));
        } catch (IOException e) {
            LOG.debugf("The bundle %s is not in the cache: %s", origin.name(), e.getMessage());
            return Optional.empty();
        }
    }

    private Path file(BundleOrigin origin) {
        String identity = origin.image().contains("@") ? origin.image() : origin.digest();
        return folder.resolve(Hashes.sha256((origin.catalog() + " " + identity).getBytes(UTF_8)));
    }

    private void makeRoom(long needed) throws IOException {
        record Entry(Path file, FileTime used, long size) {}
        List<Entry> entries = new ArrayList<>();
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.toList()) {
                entries.add(new Entry(file, Files.getLastModifiedTime(file), Files.size(file)));
            }
        }
        entries.sort(Comparator.comparing(Entry::used).reversed());
        long total = needed;
        for (Entry entry : entries) {
            total += entry.size();
            if (total > capacity) {
                Files.deleteIfExists(entry.file());
            }
        }
    }
}
