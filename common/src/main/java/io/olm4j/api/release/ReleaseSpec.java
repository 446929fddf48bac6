package io.olm4j.api.release;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.generator.annotation.Required;
import io.olm4j.api.ApiRecord;
import io.olm4j.api.OrEmpty;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The record itself. It is not in the status, because restoring a backup drops that. */
@ApiRecord
public record ReleaseSpec(
        @JsonPropertyDescription("The package, or else the name of the first ClusterServiceVersion.") @Required
        String packageName,

        @JsonPropertyDescription("The config of the Subscription, which stays in force when that is deleted.") @Nullable
        ObjectNode config,

        @JsonPropertyDescription("The last patches of the Subscription that could be read. They stay in force too.")
        @Nullable
        String patches,

        @JsonPropertyDescription("The bundles that were installed, newest first.") @OrEmpty
        List<Revision> revisions,

        @JsonPropertyDescription("The objects of those bundles that have not been pruned.") @OrEmpty
        List<ReleaseObject> objects) {

    private static final int REVISIONS_KEPT = 10;

    public static ReleaseSpec empty(String packageName) {
        return new ReleaseSpec(packageName, null, null, List.of(), List.of());
    }

    public Optional<Revision> revision(String csv) {
        return revisions.stream().filter(revision -> revision.csv().equals(csv)).findFirst();
    }

    public List<String> csvNames() {
        return revisions.stream().map(Revision::csv).toList();
    }

    /** Makes the revision the newest. The last one that succeeded is kept, however many have failed since. */
    public ReleaseSpec withNewest(Revision newest) {
        List<Revision> all = Stream.concat(
                        Stream.of(newest),
                        revisions.stream().filter(old -> !old.csv().equals(newest.csv())))
                .toList();
        return withRevisions(Stream.concat(
                        all.stream().limit(REVISIONS_KEPT),
                        all.stream().filter(Revision::hasSucceeded).limit(1))
                .distinct()
                .toList());
    }

    public ReleaseSpec withRevisions(List<Revision> newRevisions) {
        return new ReleaseSpec(packageName, config, patches, newRevisions, objects);
    }

    public ReleaseSpec withObjects(Collection<ReleaseObject> newObjects) {
        return new ReleaseSpec(packageName, config, patches, revisions, List.copyOf(newObjects));
    }

    public ReleaseSpec withOverrides(@Nullable ObjectNode newConfig, @Nullable String newPatches) {
        return new ReleaseSpec(packageName, newConfig, newPatches, revisions, objects);
    }
}
