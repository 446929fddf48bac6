package io.olm4j.release;

import com.fasterxml.jackson.databind.JsonNode;
import io.olm4j.api.release.Fingerprints;
import io.olm4j.api.release.ObjectId;
import io.olm4j.api.release.Ownership;
import io.olm4j.api.release.Release;
import io.olm4j.api.release.ReleaseObject;
import io.olm4j.api.release.ReleaseSpec;
import io.olm4j.api.release.Revision;
import io.olm4j.json.JsonTrees;
import java.util.Optional;

/** A release's entry for one object. */
public record ReleaseClaim(Release release, ReleaseObject object) {
    public static Optional<ReleaseClaim> of(Release release, ObjectId id) {
        return release.spec().objects().stream()
                .filter(object -> object.id().equals(id))
                .findFirst()
                .map(object -> new ReleaseClaim(release, object));
    }

    /** Whether this is the recorded object, and not somebody's own of the same name. */
    public boolean isOf(JsonNode live) {
        return JsonTrees.uid(live).equals(object.uid())
                || (!object.fingerprints().equals(Fingerprints.NONE)
                        && object.ownership() != Ownership.FOUND
                        && Provenance.of(release).created(live));
    }

    /** Whether the release keeps the object up to date. */
    public boolean maintains(JsonNode live) {
        return object.followsBundle() && isOf(live);
    }

    /** The operator, at the newest version that has the object. */
    public InstalledOperator operator() {
        ReleaseSpec spec = release.spec();
        Optional<Revision> revision = spec.revisions().stream()
                .filter(candidate -> object.csvs().contains(candidate.csv()))
                .findFirst();
        return new InstalledOperator(
                release.getMetadata().getNamespace(),
                revision.map(Revision::csv).orElse(spec.packageName()),
                spec.packageName(),
                revision.map(Revision::version).orElse(""));
    }
}
