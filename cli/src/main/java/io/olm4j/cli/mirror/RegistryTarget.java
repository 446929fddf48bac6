package io.olm4j.cli.mirror;

import io.olm4j.commandline.Parallel;
import io.olm4j.image.Descriptor;
import io.olm4j.image.ImageException;
import io.olm4j.image.ImageReference;
import io.olm4j.image.RepositoryContent;
import io.olm4j.image.StoredManifest;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Copies into a registry, as streams. What is there already is not sent again, which is how a run resumes. */
record RegistryTarget(RegistrySessions registries, MirrorLocation location) {
    void write(CopyPlan plan, ImageSource source, CopyTally tally) throws IOException, InterruptedException {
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
