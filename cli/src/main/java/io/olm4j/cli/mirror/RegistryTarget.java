package io.olm4j.cli.mirror;

import io.olm4j.commandline.Parallel;
import io.olm4j.image.Descriptor;
import io.olm4j.image.ImageException;
import io.olm4j.image.ImageReference;
import io.olm4j.image.RepositoryContent;
import io.olm4j.image.StoredManifest;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Copies into a registry, as streams. What is there already is not sent again, which is how a run resumes. */
record RegistryTarget(RegistrySessions registries, MirrorLocation location) {
    /** Returns the catalog's image, which is published last, so that it never names an image that is missing. */
    ImageReference write(CopyPlan plan, ImageSource source, Path catalog, String name, CopyTally tally)
            throws IOException, InterruptedException {
        ImageReference image = location.catalog(name);
        RepositoryContent repository = registries.forWriting(image);
        // First, since a registry that refuses it should do so before the long copy.
        StoredManifest index = CatalogImage.pushParts(catalog, repository);
        writeImages(plan, source, tally);
        return CatalogImage.publish(index, image, repository);
    }

    private void writeImages(CopyPlan plan, ImageSource source, CopyTally tally)
            throws IOException, InterruptedException {
        List<Map.Entry<Descriptor, List<ImageReference>>> largestFirst = plan.blobs().entrySet().stream()
                .sorted(Comparator.comparingLong(blob -> -blob.getKey().size()))
                .toList();
        Parallel.map(largestFirst, blob -> {
            tally.add(blob.getKey(), writeBlob(blob.getKey(), blob.getValue(), source));
            return blob;
        });
        for (List<PlannedManifest> level : plan.manifests().stream()
                .collect(Collectors.groupingBy(PlannedManifest::height, TreeMap::new, Collectors.toList()))
                .values()) {
            Parallel.map(level, this::writeManifest);
        }
    }

    /** Whether every repository had it already. */
    private boolean writeBlob(Descriptor blob, List<ImageReference> holders, ImageSource source) throws IOException {
        boolean present = true;
        String earlier = "";
        for (ImageReference holder : holders) {
            ImageReference target = location.of(holder);
            try {
                RepositoryContent repository = registries.forWriting(target);
                if (!repository.hasBlob(blob)) {
                    present = false;
                    repository.putBlob(blob, source.blob(holder, blob), earlier);
                }
            } catch (ImageException e) {
                throw e.about(target);
            }
            earlier = target.repository();
        }
        return present;
    }

    /** Signatures that somebody has added in the mirror stay. */
    private PlannedManifest writeManifest(PlannedManifest planned) throws IOException {
        ImageReference target = location.of(planned.name());
        try {
            RepositoryContent repository = registries.forWriting(target);
            Optional<StoredManifest> theirs =
                    planned.attachment() ? repository.manifest(target.identifier()) : Optional.empty();
            repository.putManifest(
                    target.identifier(),
                    theirs.isPresent() ? CopyPlan.union(planned.manifest(), theirs.get()) : planned.manifest());
            return planned;
        } catch (ImageException e) {
            throw e.about(target);
        }
    }
}
