package io.olm4j.cli.mirror;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.cli.invocation.Terminal;
import io.olm4j.commandline.Parallel;
import io.olm4j.image.Descriptor;
import io.olm4j.image.ImageException;
import io.olm4j.image.ImageReference;
import io.olm4j.image.StoredManifest;
import io.olm4j.json.JsonTrees;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Every manifest of some images, for all architectures and with what is attached to each. Their blobs are not read. */
record CopyPlan(List<PlannedManifest> manifests, List<String> failures) {
    private static final int MOST_LEVELS = 8;
    private static final int MOST_MANIFESTS_OF_AN_IMAGE = 2_000;

    /** After the digest, in the tags of cosign's signatures, attestations and bills of materials. */
    private static final List<String> COSIGN_SUFFIXES = List.of(".sig", ".att", ".sbom");

    /** An image that cannot be read is left out whole, with a line among the failures. */
    static CopyPlan of(ImageSource source, Collection<String> images, Terminal terminal)
            throws IOException, InterruptedException {
        List<CopyPlan> parts = Parallel.map(images, image -> {
            terminal.progress("Looking up " + image);
            try {
                Walk walk = new Walk(source, new LinkedHashMap<>());
                walk.addRoot(ImageReference.parse(image));
                return new CopyPlan(List.copyOf(walk.found().values()), List.of());
            } catch (ImageException | IllegalArgumentException e) {
                return new CopyPlan(List.of(), List.of(image + ": " + e.getMessage()));
            }
        });
        Map<ImageReference, PlannedManifest> all = new LinkedHashMap<>();
        parts.forEach(part -> part.manifests.forEach(planned -> all.putIfAbsent(planned.name(), planned)));
        return new CopyPlan(
                List.copyOf(all.values()),
                parts.stream().flatMap(part -> part.failures.stream()).toList());
    }

    /** The repositories of each blob, in the order of the digests. */
    SortedMap<Descriptor, List<ImageReference>> blobs() throws ImageException {
        SortedMap<Descriptor, List<ImageReference>> blobs = new TreeMap<>(Comparator.comparing(Descriptor::digest));
        for (PlannedManifest planned : manifests) {
            for (Descriptor blob : planned.manifest().blobs()) {
                List<ImageReference> holders = blobs.computeIfAbsent(blob, _ -> new ArrayList<>());
                ImageReference holder = planned.name().withDigest(blob.digest());
                if (!holders.contains(holder)) {
                    holders.add(holder);
                }
            }
        }
        return blobs;
    }

    /** Adds the signatures or referrers of another attachment that the first lacks. With none, the bytes stay the same. */
    static StoredManifest union(StoredManifest first, StoredManifest other) throws ImageException {
        ObjectNode merged = first.tree();
        String field = merged.has("manifests") ? "manifests" : "layers";
        Set<JsonNode> present =
                merged.path(field).valueStream().map(CopyPlan::identity).collect(Collectors.toSet());
        List<JsonNode> missing = other.tree()
                .path(field)
                .valueStream()
                .filter(entry -> !present.contains(identity(entry)))
                .toList();
        JsonTrees.array(merged, field).addAll(missing);
        return missing.isEmpty() ? first : StoredManifest.of(merged);
    }

    /** Signatures of one image by several keys have the same payload, and differ in an annotation. */
    private static JsonNode identity(JsonNode entry) {
        return JsonTrees.object(
                "digest",
                entry.path("digest"),
                "signature",
                entry.at("/annotations/dev.cosignproject.cosign~1signature"));
    }

    private record Walk(ImageSource source, Map<ImageReference, PlannedManifest> found) {
        /** Some registries delete what has no tag, so an image that is named by digest gets one. */
        void addRoot(ImageReference image) throws IOException {
            StoredManifest manifest = require(image);
            String digest = manifest.descriptor().digest();
            ImageReference name = tagged(
                    image,
                    image.digest() == null ? image.identifier() : "digest-" + digest.substring(digest.length() - 64));
            add(name, manifest, false, 0);
        }

        private int add(ImageReference name, StoredManifest manifest, boolean attachment, int level)
                throws IOException {
            if (level > MOST_LEVELS || found.size() > MOST_MANIFESTS_OF_AN_IMAGE) {
                throw ImageException.invalid("it has more than the limit of %d levels or %d manifests"
                        .formatted(MOST_LEVELS, MOST_MANIFESTS_OF_AN_IMAGE));
            }
            var _ = manifest.blobs(); // A malformed list must fail this image alone.
            int height = 0;
            for (Descriptor child : manifest.children()) {
                ImageReference pinned = name.withDigest(child.digest());
                PlannedManifest known = found.get(pinned);
                height = Math.max(
                        height, 1 + (known != null ? known.height() : add(pinned, require(pinned), false, level + 1)));
            }
            found.put(name, new PlannedManifest(name, manifest, height, attachment));
            if (!attachment) {
                addAttachments(name.withDigest(manifest.descriptor().digest()), level + 1);
            }
            return height;
        }

        /** Referrers always go under the tag that stands in for their API, since the target may lack that. */
        private void addAttachments(ImageReference subject, int level) throws IOException {
            String tag = subject.identifier().replace(':', '-');
            for (String suffix : COSIGN_SUFFIXES) {
                Optional<StoredManifest> attached = source.manifest(tagged(subject, tag + suffix));
                if (attached.isPresent()) {
                    add(tagged(subject, tag + suffix), attached.get(), true, level);
                }
            }
            Optional<StoredManifest> byTag = source.manifest(tagged(subject, tag));
            Optional<StoredManifest> byApi = source.referrers(subject)
                    .filter(index -> !index.tree().path("manifests").isEmpty());
            if (byTag.isPresent() || byApi.isPresent()) {
                add(
                        tagged(subject, tag),
                        union(
                                byTag.or(() -> byApi).orElseThrow(),
                                byApi.or(() -> byTag).orElseThrow()),
                        true,
                        level);
            }
        }

        private StoredManifest require(ImageReference image) throws IOException {
            return source.manifest(image)
                    .orElseThrow(() -> new ImageException(
                            ImageException.Kind.NOT_FOUND, "the manifest " + image.identifier() + " does not exist"));
        }

        private static ImageReference tagged(ImageReference image, String tag) {
            return new ImageReference(image.registry(), image.repository(), tag, null);
        }
    }
}
