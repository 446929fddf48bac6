package io.olm4j.api.release;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.crd.generator.annotation.SchemaFrom;
import io.fabric8.generator.annotation.Required;
import io.olm4j.api.ApiRecord;
import io.olm4j.api.OrEmpty;
import java.util.List;
import java.util.stream.Stream;

/** One object of a release. */
@ApiRecord
public record ReleaseObject(
        @Required ObjectId id,

        @JsonPropertyDescription("Created, Shared or Found.") @Required @SchemaFrom(type = String.class)
        Ownership ownership,

        @JsonPropertyDescription("The ClusterServiceVersions whose bundles have it.") @OrEmpty
        List<String> csvs,

        @JsonPropertyDescription("Empty until the object has been written or seen.") @Required
        String uid,

        @JsonPropertyDescription("Whether it follows from the ClusterServiceVersion alone, and goes with that.")
        @Required
        boolean derived,

        @Required Fingerprints fingerprints) {

    /** Whether upgrades write to it. They do to a found object only if an earlier installer wrote values there. */
    public boolean followsBundle() {
        return ownership != Ownership.FOUND || !fingerprints.shipped().isEmpty();
    }

    public ReleaseObject withCsvs(List<String> newCsvs) {
        return new ReleaseObject(id, ownership, newCsvs, uid, derived, fingerprints);
    }

    public ReleaseObject withCsv(String csv) {
        return withCsvs(Stream.concat(csvs.stream(), Stream.of(csv)).distinct().toList());
    }

    public ReleaseObject withUid(String newUid) {
        return new ReleaseObject(id, ownership, csvs, newUid, derived, fingerprints);
    }
}
